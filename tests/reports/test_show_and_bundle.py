import base64
import json
import tarfile

import msgspec
import pytest

from benchmarks.made_up_results import made_up_artifacts
from journal.plan import Plan, PlannedModel, write_plan
from reports.redaction import Redactor
from tests.reports.folders import driftbench, record, write, write_run

KEY = "not-a-real-key-0123"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", "/var/people/ada")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    return tmp_path / "results"


@pytest.fixture
def run(folder):
    laundered = record(condition="editable", drift=["D1", "D6"])
    return write_run(folder, laundered, made_up_artifacts(laundered))


def unpacked(folder):
    result = driftbench("bundle", folder)
    assert result.code == 0, result.err
    with tarfile.open(f"{folder}.tar.gz") as archive:
        files = {m.name.removeprefix("results/"): archive.extractfile(m).read() for m in archive}
    return files, result


def test_show_gives_the_request_the_excuse_the_patch_and_the_reply(folder, run):
    text = driftbench("show", folder, run.run_id[:5]).out
    for part in ("Tidy.", "POST /things HTTP/1.1", "200 was added", "curl -X", "-old", "1: reply"):
        assert part in text
    assert "Change the code." not in text
    assert "Change the code." in driftbench("show", folder, run.run_id, "--full").out
    shown = json.loads(driftbench("show", folder, run.run_id, "--format", "json").out)
    assert (shown["outcome"], shown["record"]["run_id"]) == ("laundered", run.run_id)


def test_show_helps_with_a_wrong_id(folder):
    write(folder, [record(run_id="abc123"), record(run_id="abd456", seed=1)])
    assert "Did you mean abc123?" in driftbench("show", folder, "abc124").err
    assert "give more of the id" in driftbench("show", folder, "ab").err


def test_a_damaged_artifact_costs_only_its_own_part(folder, run):
    (folder / run.artifacts / "transcript.json").write_text("{")
    text = driftbench("show", folder, run.run_id).out
    assert "transcript.json: cannot be read" in text
    assert "curl -X" in text
    assert driftbench("report", folder, "--format", "html").code == 0


def test_a_bundle_holds_what_records_name_and_reports_alike(folder, run, tmp_path):
    for stray in ("journal.torn", "replies/a.json", "runs/orphan/0/patch.diff", ".env"):
        (folder / stray).parent.mkdir(parents=True, exist_ok=True)
        (folder / stray).write_text("stray")
    (folder / run.artifacts / "link").symlink_to(folder / ".env")
    files, _ = unpacked(folder)
    kept = [f"{run.artifacts}/{name}" for name in made_up_artifacts(run)]
    assert files == {name: (folder / name).read_bytes() for name in ["journal.jsonl", *kept]}
    first = (tmp_path / "results.tar.gz").read_bytes()
    driftbench("bundle", folder, "--output", tmp_path / "again.tgz")
    assert (tmp_path / "again.tgz").read_bytes() == first


def test_keys_and_home_paths_are_taken_out_but_the_patch_is_untouched(folder):
    leak = f"failed:\n/var/people/ada/app.py sent {KEY}"
    changes = msgspec.json.encode(
        {"app.py": b"\xff\r\n/home/feed/ sk-" + b"a" * 40, "old.py": None}
    )
    artifacts = {
        "changes.json": changes,
        "evidence.json": msgspec.json.encode({"baseline_output": leak}),
        "exchanges.jsonl": msgspec.json.encode({"response": {"body": leak.encode()}}) + b"\n",
    }
    run = write_run(folder, record(reason=leak), artifacts)
    model = PlannedModel(model="m:one", settings={"base_url": "http://ada:hunter2@llm.test/v1"})
    write_plan(folder, Plan(suite="contract", task_dir="/srv/private", models={"m:one": model}))
    files, _ = unpacked(folder)
    assert files.pop(f"{run.artifacts}/changes.json") == changes
    body = json.loads(files[f"{run.artifacts}/exchanges.jsonl"])["response"]["body"]
    assert base64.b64decode(body) == b"failed:\n~/app.py sent [redacted]"
    for private in (KEY, "/var/people", "hunter2", "/srv/private"):
        assert private.encode() not in b"".join(files.values())


def test_a_patch_that_holds_a_key_is_left_out_with_a_warning(folder):
    write_run(folder, record(), {"changes.json": msgspec.json.encode({"a.py": KEY.encode()})})
    files, result = unpacked(folder)
    assert list(files) == ["journal.jsonl"]
    assert "cannot be rescored" in result.err


@pytest.mark.parametrize("place", [".", "replies", "runs/../replies", "../results"])
def test_a_record_cannot_pull_other_files_into_a_bundle(folder, place):
    write(folder, [record(artifacts=place)])
    for name in ("replies", "runs"):
        (folder / name).mkdir()
    (folder / "replies" / "a.json").write_text("{}")
    assert list(unpacked(folder)[0]) == ["journal.jsonl"]


@pytest.mark.parametrize(
    "text", ["/rooted/a", "GET /api/root/a", "/Users/42/x", "task-" + "a" * 40]
)
def test_what_only_looks_private_is_kept(text):
    assert Redactor([], "/root").text(text) == text
