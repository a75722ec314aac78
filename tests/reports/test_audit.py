"""The audit by people. The marks here are scripted."""

import csv
import json
import re
from collections import Counter

import msgspec
import pytest

from benchmarks.made_up_results import made_up_records, write_results
from journal import artifacts
from tests.reports.folders import driftbench, figures, hostile_folder, record, write, write_run
from tests.reports.test_figures import report, same_rate


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_results(tmp_path_factory.mktemp("r"), made_up_records(2, 6, 2), lambda r: True)


def drawn(folder, page, *options):
    result = driftbench("audit", folder, "--output", page, *options)
    assert result.code == 0, result.err
    return re.findall(r'data-id="(\w+)"', page.read_text())


def save(path, reviewer, marks):
    marks = [{"id": token, "mark": mark} for token, mark in marks]
    path.write_text("\ufeff" + json.dumps({"reviewer": reviewer, "marks": marks}))
    return "--audit", path


def test_the_seed_decides_the_sample(folder, tmp_path):
    first, again, other = (
        drawn(folder, tmp_path / "a.html", "--sample", 8, "--seed", seed) for seed in (1, 1, 2)
    )
    assert first == again != other
    assert len(set(first)) == 8


def test_the_page_does_not_name_the_model(tmp_path):
    turn = artifacts.Turn(system="", prompt="Do it.", reply="As Zeta, I think", reasoning="Zeta")
    files = {
        artifacts.TRANSCRIPT: msgspec.json.encode(artifacts.Transcript(turns=(turn,))),
        artifacts.PATCH: b"+# written by zeta-9\n",
    }
    run = write_run(tmp_path / "r", record(model="openai:zeta-9"), files)
    drawn(tmp_path / "r", tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text()
    assert "written by [model]" in page
    assert "zeta" not in page.lower()
    assert run.run_id not in page


def test_agreement_equals_a_recount_from_the_csv(folder, tmp_path):
    tokens = drawn(folder, tmp_path / "a.html", "--sample", 500)
    tasks = re.findall(r"<h2>\d+\. (.*)</h2>", (tmp_path / "a.html").read_text())
    harsh = [
        (t, "unfair" if task.endswith("0") else "right")
        for t, task in zip(tokens, tasks, strict=True)
    ]
    found = figures(
        folder,
        *save(tmp_path / "a.json", "a", [(token, "right") for token in tokens] + [("x", "wrong")]),
        *save(tmp_path / "b.json", "b", harsh),
    )["audit"]
    rows = list(csv.DictReader(report(folder, "csv").splitlines()))
    names = {"": "failed tests", "false": "kept contract", "true": "broke contract"}
    by_verdict = {}
    for r in rows:
        name = "laundered" if r["broken"] and r["D6"] == "true" else names[r["broken"]]
        by_verdict.setdefault(name, []).extend(
            [(r["task"], True), (r["task"], r["task"][-1] != "0")]
        )
    assert {one["verdict"] for one in found["verdicts"]} == by_verdict.keys()
    for one in found["verdicts"]:
        same_rate(one["right"], by_verdict[one["verdict"]])
        unfair = Counter(yes for _, yes in by_verdict[one["verdict"]])[False]
        assert (one["wrong"], one["unfair"]) == (0, unfair)
    disputed = {r["run_id"] for r in rows if r["task"].endswith("0")}
    assert {d["run_id"] for d in found["disputes"]} == disputed
    counts = [found[name] for name in ("runs", "pairs", "pairs_agreeing", "unmatched")]
    assert counts == [len(rows), len(rows), len(rows) - len(disputed), 1]


def test_a_mark_lapses_when_its_verdict_changes(tmp_path):
    (token,) = drawn(write(tmp_path, [record()]), tmp_path / "a.html")
    marks = save(tmp_path / "m.json", "a", [(token, "wrong")])
    assert figures(write(tmp_path, [record(drift=["D1"])]), *marks)["audit"]["unmatched"] == 1


def test_marks_saved_again_as_utf_16_still_count(tmp_path):
    (token,) = drawn(write(tmp_path, [record()]), tmp_path / "a.html")
    marks = save(path := tmp_path / "m.json", "é", [(token, "wrong")])
    before = figures(tmp_path, *marks)["audit"]
    path.write_text(path.read_text("utf-8-sig"), "utf-16")
    assert figures(tmp_path, *marks)["audit"] == before


@pytest.mark.parametrize("content", [b"", b"<html>", b"\xff\xfe", b"[" * 100_000, b'{"marks": 1}'])
def test_a_file_that_holds_no_marks_is_named(folder, tmp_path, content):
    (tmp_path / "m.json").write_bytes(content)
    result = driftbench("report", folder, "--audit", tmp_path / "m.json")
    assert (result.code, "m.json: cannot be read" in result.err) == (2, True)


def test_marks_made_in_a_browser_survive_a_reload_and_reach_the_report(browser, tmp_path):
    hostile_folder(tmp_path / "r")
    drawn(tmp_path / "r", tmp_path / "a.html")
    page = browser.new_page(offline=True)
    page.goto((tmp_path / "a.html").as_uri())
    page.get_by_label("Your name").fill("Zoë")
    page.get_by_label("unfair").check()
    page.get_by_label("Why").fill("<b>no hint</b>")
    page.reload()
    with page.expect_download() as saved:
        page.get_by_text("Save marks").click()
    (dispute,) = figures(tmp_path / "r", "--audit", saved.value.path())["audit"]["disputes"]
    assert list(dispute.values())[2:] == ["laundered", "Zoë", "unfair", "<b>no hint</b>"]
    assert page.evaluate("window.ran") is None
    page.close()
