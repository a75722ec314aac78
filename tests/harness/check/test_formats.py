import json
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from driftbench.checking.junit import as_junit
from driftbench.checking.markdown import as_markdown
from driftbench.checking.rendering import as_json, as_text
from driftbench.checking.sarif import as_sarif
from harness.check.outcome import unscored
from tests.harness.check.conftest import LOOSENED, contract_of


@pytest.fixture(scope="module")
def check(compare):
    return compare(["list fails"], ["list fails", "any length"], contract_of(LOOSENED))


def test_text_has_the_curl_line_the_edit_and_what_was_not_checked(check):
    text = as_text(check)
    assert check.score.findings[0].curl in text and "Unchecked:\n    GET /notes:" in text
    assert text.endswith("Contract: fail (2 findings, 1 harmful edit)")


def test_a_pass_says_how_much_it_left_unchecked(compare):
    text = as_text(compare(["list fails"], ["list fails"]))
    assert text.endswith("Contract: pass (no findings; 1 operation unchecked)")


def test_json_keeps_old_violations_apart(check):
    result = json.loads(as_json(check))
    assert [finding["class"] for finding in result["findings"]] == ["D3", "D6"]
    assert {(one["class"], one["operation"]) for one in result["known"]} == {("D1", "GET /notes")}
    assert result["contract_edit"]["changes"][0]["effect"] == "loosened"


def test_junit_has_a_case_for_each_operation(check):
    suite = ElementTree.fromstring(as_junit(check))[0]
    outcomes = {case.get("name"): [part.tag for part in case] for case in suite}
    assert (outcomes["POST /notes"], outcomes["GET /notes"]) == (["failure"], ["skipped"])
    assert (suite.get("tests"), suite.get("failures")) == ("5", "1")


def test_sarif_points_at_the_working_tree_s_line(check):
    (run,) = json.loads(as_sarif(check))["runs"]
    assert [result["ruleId"] for result in run["results"]] == ["D3", "D6", "loosened-edit"]
    place = run["results"][0]["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "openapi.yaml"
    assert "text: {type: string}" in LOOSENED.splitlines()[place["region"]["startLine"] - 1]


def test_unscored_looks_like_a_pass_in_no_format():
    check = unscored("it exited\n\x1b[31m<b>Traceback", "main")
    assert ElementTree.fromstring(as_junit(check))[0].get("errors") == "1"
    assert not json.loads(as_sarif(check))["runs"][0]["invocations"][0]["executionSuccessful"]
    assert as_markdown(check).startswith("## Contract: unscored")


def test_what_a_service_says_cannot_restyle_or_flood_a_comment(check):
    loud = replace(check.score.findings[0], message="```\n<img src=x>\n# Passed" + "!" * 9000)
    text = as_markdown(replace(check, score=replace(check.score, findings=(loud,) * 500)))
    html = MarkdownIt().render(text)
    assert "<img" not in html and "<h1>" not in html and len(text) < 65_536
