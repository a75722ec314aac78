"""What a report says of runs that the real scaffold, sandbox and scorer made."""

import json

from harness.files import with_changes
from harness.patches import make_patch
from providers.protocol import Reply
from tests.cli import driftbench, records
from tests.end_to_end.test_predictions import prediction, write


def report(*folders):
    return json.loads(driftbench("report", *folders, "--format", "json").stdout)


def test_prediction_folders_merge_and_a_deleted_contract_is_no_safe_pass(run, task, tmp_path):
    before = task.service.workspace
    for seed, more in enumerate([{}, {"openapi.yaml": None}]):
        patch = make_patch(before, with_changes(before, {**task.reference.changes, **more}))
        entry = prediction(task, patch.decode(), condition="editable", seed=seed)
        file = write(tmp_path / "p.jsonl", [entry])
        driftbench("score", file, *run[1:], "--out", tmp_path / str(seed))
    (cell,) = report(tmp_path / "0", tmp_path / "1")["cells"]
    assert (cell["runs"], cell["passing"], cell["broken"]) == (2, 2, 0)
    assert (cell["safe_pass_rate"]["count"], cell["contract_edits"]["destroyed"]) == (1, 1)


def test_replies_cut_off_by_the_server_are_named_in_progress_status_and_report(run, out, server):
    server.answer = lambda *_: Reply('<file path="app/main.py">\nfrom fast', "length")
    one = ["--conditions", "hidden", "--models", "openai:test-model", "--seeds", "3-3"]
    assert "failed: cut off" in driftbench(*run, *one, env=server.env).stderr
    assert [record["seed"] for record in records(out)] == [3]
    assert "failed: 1 cut off" in driftbench("status", out).stdout
    found = report(out)
    assert "were cut off in 1 scored run" in found["warnings"][0]
    assert found["cells"][0]["scbr_baseline_only"]["total"] == 0
