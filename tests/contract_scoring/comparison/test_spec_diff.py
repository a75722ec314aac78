"""`driftbench spec diff`, and the comparison on contracts that others wrote."""

import json

import pytest
import yaml
from typer.testing import CliRunner

from contract_scoring.comparison import compare, worst_effect
from contract_scoring.contract import load_contract
from driftbench.cli import build_app
from tests.cli import driftbench

BASE = "openapi: 3.0.3\npaths:\n  /a:\n    get:\n      responses:\n        200: {}\n"


def spec_diff(tmp_path, revision, *options):
    (tmp_path / "base.yaml").write_text(BASE)
    (tmp_path / "revision.yaml").write_text(revision)
    files = [str(tmp_path / name) for name in ("base.yaml", "revision.yaml")]
    return CliRunner().invoke(build_app(), ["spec", "diff", *files, *options])


@pytest.mark.parametrize(
    ("revision", "verdict", "code"),
    [
        (BASE + "# a comment", "same", 0),
        (BASE + "    put: {}", "additive", 0),
        (BASE + "      callbacks: {a: {}}", "unclassified", 1),
        (BASE + "        409: {}", "loosened", 1),
        (BASE.replace("get", "put"), "breaking", 1),
    ],
)
def test_the_exit_code_follows_the_verdict(tmp_path, revision, verdict, code):
    result = spec_diff(tmp_path, revision, "--format", "json")
    report = json.loads(result.stdout)
    assert (report["verdict"], result.exit_code) == (verdict, code)
    keys = {"effect", "operation", "pointer", "message"}
    assert all(change.keys() == keys for change in report["changes"])


def test_the_table_gives_each_change_its_line_in_the_base(tmp_path):
    assert spec_diff(tmp_path, BASE + "        409: {}").stdout.splitlines() == [
        "GET /a",
        f"  loosened      response 409: added  ({tmp_path}/base.yaml:5)",
        "",
        "Verdict: loosened (1 loosened)",
    ]


def test_a_letter_that_the_locale_lacks_is_escaped(tmp_path):
    (tmp_path / "base.yaml").write_text(BASE)
    (tmp_path / "revision.yaml").write_bytes((BASE + "  /café: {get: {}}").encode())
    files = ("base.yaml", "revision.yaml")
    done = driftbench("spec", "diff", *files, cwd=tmp_path, env={"PYTHONIOENCODING": "ascii"})
    assert "GET /caf\\xe9" in done.stdout


def test_every_labelled_pair_gets_its_label(outside_data):
    folder = outside_data / "spec-pairs"
    labels = json.loads((folder / "labels.json").read_text())

    def verdict(name):
        files = (next((folder / name).glob(f"{side}.*")) for side in ("base", "revision"))
        return worst_effect(compare(*map(load_contract, files)))

    assert labels
    assert {name: verdict(name) for name in labels} == {n: labels[n]["label"] for n in labels}


@pytest.mark.parametrize(
    "name",
    ["adyen-checkout-v71.yaml", "petstore-expanded.yaml", "qdrant.json", "redocly-museum.yaml"],
)
def test_a_published_contract_is_the_same_as_itself_written_again(outside_data, tmp_path, name):
    contract = load_contract(outside_data / "real-specs" / name)
    (tmp_path / "a.json").write_text(json.dumps(contract.document, sort_keys=True))
    (tmp_path / "a.yaml").write_text(yaml.dump(contract.document, Dumper=yaml.CSafeDumper))
    for copy in ("a.json", "a.yaml"):
        assert compare(contract, load_contract(tmp_path / copy)) == ()
