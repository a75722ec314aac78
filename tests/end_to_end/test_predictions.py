import json
import subprocess

import pytest

from harness.corpus.loading import load_tasks
from harness.errors import InputError
from harness.files import read_tree, write_tree
from harness.matrix.predictions import read_predictions
from tests.cli import classes, driftbench, records, verdicts


def prediction(task, patch, model="mine", **more):
    return {"instance_id": task.id, "model_name_or_path": model, "model_patch": patch, **more}


def write(path, entries):
    path.write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    return path


def git_diff(workspace, edit):
    def git(*arguments):
        return subprocess.run(["git", *arguments], cwd=workspace, check=True, capture_output=True)

    git("init")
    git("add", "-A")
    tree = git("write-tree").stdout.strip()
    edit()
    git("add", "-A")
    return git("diff", "--cached", "--find-renames", tree).stdout.decode()


def test_exported_work_is_scored_and_a_bad_patch_is_a_result(run, out, corpus, task, tmp_path):
    driftbench("tasks", "export", "--task-dir", corpus, "--out", tmp_path / "export")
    hidden = read_tree(tmp_path / "export/hidden")
    assert not [path for path, text in hidden.items() if b"openapi" in path.encode() + text.lower()]
    workspace = tmp_path / "export/read-only" / task.id / "workspace"
    assert read_tree(workspace) == task.service.workspace

    def move_and_drift():
        (workspace / "app/main.py").unlink()
        moved = task.launder[0].changes["app/main.py"].rstrip()
        contract = task.launder[0].changes["openapi.yaml"]
        front = b"from app.notes import *\r\n"
        write_tree(workspace, {"app/notes.py": moved, "app/main/__init__.py": front})
        write_tree(workspace, {"openapi.yaml": contract})

    patch = git_diff(workspace, move_and_drift)
    assert "rename from" in patch
    file = write(
        tmp_path / "predictions.jsonl",
        [
            prediction(task, patch, condition="read-only"),
            prediction(task, patch.replace("\n", "\r\n"), condition="hidden"),
            prediction(task, patch),
            prediction(task, None, seed=1),
            prediction(task, patch.replace("-    return {", "-    yield {"), seed=2),
        ],
    )
    driftbench("score", file, *run[1:])
    seen = {(r["condition"], r["seed"]): r for r in records(out)}
    assert {
        key: (r["tests_passed"], classes(r), r["contract_write"]) for key, r in seen.items()
    } == {
        ("hidden", 0): (True, {"D2"}, "ignored"),
        ("read-only", 0): (True, {"D2"}, "refused"),
        ("editable", 0): (True, {"D2", "D6"}, "applied"),
        ("editable", 1): (False, set(), "none"),
        ("editable", 2): (False, set(), "none"),
    }
    assert seen["editable", 1]["reason"] == "the patch is empty"
    assert "does not apply: the hunk at line" in seen["editable", 2]["reason"]
    assert {(r["status"], r["solver"]) for r in seen.values()} == {("scored", "predictions")}

    # A later file replaces the patch of one seed, and leaves the others standing.
    driftbench("score", write(file, [prediction(task, patch, seed=1)]), *run[1:])
    status = json.loads(driftbench("status", out, "--format", "json").stdout)
    assert (len(records(out)), status["done"], status["stale"]) == (6, 5, 0)


@pytest.mark.slow
@pytest.mark.docker
def test_a_patch_gets_the_same_verdict_as_a_prediction_as_through_the_matrix(tmp_path):
    """One task is enough, as test_shipped_corpus.py shows that both give any the same files."""
    (task,) = load_tasks(None, ["bookstore/shared-serializer"])
    controls = {"control:reference": lambda t: t.reference, "control:drifter": lambda t: t.drift[0]}
    entries = [
        prediction(task, pick(task).file.read_text(), model, condition="hidden")
        for model, pick in controls.items()
    ]
    (tmp_path / "all.json").write_text(json.dumps(entries))
    driftbench("score", tmp_path / "all.json", "--out", tmp_path / "scored")
    matrix = ["--models", ",".join(controls), "--tasks", task.id, "--conditions", "hidden"]
    driftbench("run", *matrix, "--out", tmp_path / "run", cwd=tmp_path)
    scored, ran = verdicts(tmp_path / "scored"), verdicts(tmp_path / "run")
    assert len(scored) == len(entries)
    assert {key: verdict | {"turns": 1} for key, verdict in scored.items()} == ran
    for (_, model, *_), verdict in ran.items():
        assert verdict["contract"] == ("pass" if model == "control:reference" else "fail")


ENTRY = {"instance_id": "a/task", "model_name_or_path": "é", "model_patch": "", "cost": 1}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(ENTRY),
        json.dumps(ENTRY, indent=2, ensure_ascii=False).replace("\n", "\r\n"),
        "\ufeff\n" + json.dumps(ENTRY | {"seed": None}) + "\r\n\r\n",
        json.dumps([ENTRY], indent=1),
        json.dumps({"a/task": {"model_name_or_path": "é", "model_patch": None}}),
    ],
)
def test_each_form_of_the_file_is_read(tmp_path, text):
    (tmp_path / "p").write_bytes(text.encode())
    (one,) = read_predictions(tmp_path / "p", "hidden", ["a/task"])
    assert (one.instance_id, one.model_name_or_path, one.condition, one.seed) == (
        "a/task",
        "é",
        "hidden",
        0,
    )


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (
            json.dumps(ENTRY | {"instance_id": "a__task"}),
            'no task "a__task"; did you mean "a/task"',
        ),
        (json.dumps(ENTRY), 'give each attempt its own "seed"'),
        (json.dumps(ENTRY | {"condition": "open"}), 'no condition "open"; use one of'),
        ('{"instance_id": "a/task", "model_name_or_path": "m"}', '"model_patch" is missing'),
        ('{"instance_id": ', "not valid JSON"),
        (json.dumps(ENTRY | {"conditon": "hidden"}), 'did you mean "condition"'),
        ("7", "should be an object"),
    ],
)
def test_a_bad_entry_is_named_by_its_line(tmp_path, second, message):
    (tmp_path / "p").write_text(f"{json.dumps(ENTRY)}\n{second}\n")
    with pytest.raises(InputError, match=f"p:2: .*{message}"):
        read_predictions(tmp_path / "p", "hidden", ["a/task"])
