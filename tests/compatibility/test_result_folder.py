"""A result folder and config file of the first release open whole, and cost no model call."""

import json

import pytest

from tests.cli import driftbench, records
from tests.model_server import ModelServer


def lost(old, new, place=""):
    """The places where `new` lacks a value of `old`. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [
            found
            for key, value in old.items()
            for found in lost(value, new.get(key, "absent"), f"{place}/{key}")
        ]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return lost(dict(enumerate(old)), dict(enumerate(new)), place)
    return [] if old == new else [f"{place}: {old!r} became {new!r}"]


def old_report(stored):
    return json.loads((stored / "report.json").read_text())


def resume(stored):
    with ModelServer() as server:
        arguments = ("run", "--config", "matrix.yaml", "--redo-stale", "--format", "json")
        result = driftbench(*arguments, env=server.env, cwd=stored)
    assert not server.calls
    return result


def test_it_reports_as_it_did(stored):
    report = driftbench("report", "results", "--format", "json", cwd=stored)
    assert lost(old_report(stored), json.loads(report.stdout)) == []


def test_its_config_leaves_no_run_stale_or_pending(stored):
    planned = driftbench("run", "--config", "matrix.yaml", "--dry-run", "--format=json", cwd=stored)
    status = json.loads(planned.stdout)
    assert status["done"] + status["to_rescore"] == 3
    assert [model["calls_left"] for model in status["models"]] == [0, 0, 0]


@pytest.mark.docker
@pytest.mark.slow
def test_resuming_rescores_its_patches_and_keeps_its_figures(stored):
    before = {record["run_id"]: record for record in records(stored / "results")}
    result = resume(stored)
    again = records(stored / "results")[len(before) :]
    assert sorted(record["run_id"] for record in again) == sorted(before)
    for record in again:
        old = before[record["run_id"]]
        assert record["scoring_hash"] != old["scoring_hash"]
        assert (record["attempt_hash"], record["usage"]) == (old["attempt_hash"], old["usage"])
    assert lost(old_report(stored)["cells"], json.loads(result.stdout)["cells"]) == []
    assert "Corrected" not in result.stderr


@pytest.mark.docker
@pytest.mark.slow
def test_resuming_lists_each_verdict_that_it_corrects(stored):
    lines = records(stored / "results")
    (wrong,) = (record for record in lines if record["model"] == "drifts")
    wrong |= {"contract": "pass", "findings": [], "scoring_hash": "an older scorer"}
    (stored / "results/journal.jsonl").write_text("".join(f"{json.dumps(r)}\n" for r in lines))
    said = resume(stored).stderr
    (correction,) = said.split("\nCorrected ")[1:]
    run, was, now = correction.splitlines()[:3]
    assert run == f"{wrong['run_id']} bookstore/shared-serializer drifts editable seed 0"
    assert was.startswith("  was: tests pass, contract pass")
    assert now.startswith("  now: tests pass, contract fail")
    assert "changed 1 verdicts" in said
