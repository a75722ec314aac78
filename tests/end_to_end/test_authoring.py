import json
import shutil

import pytest

from tests.cli import driftbench, records


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


@pytest.fixture
def validate(corpus, sandbox):
    def problems(expect):
        where = ["--task-dir", corpus, "--sandbox", sandbox, "--format", "json"]
        results = json.loads(driftbench("tasks", "validate", *where, expect=expect).stdout)
        return {result["id"]: "\n".join(result["problems"]) for result in results}

    return problems


def test_a_new_task_goes_from_files_to_a_row_in_a_report(corpus, validate, run, out):
    where = ["notes/as-json", "--task-dir", corpus]
    driftbench("tasks", "new", *where)
    shutil.rmtree(corpus / "notes/first-task")
    folder = corpus / "notes/as-json"
    driftbench("tasks", "edit", *where)
    for path in [folder / "task.yaml", *folder.rglob("main.py"), *folder.rglob("test_acc*.py")]:
        edit(path, "to_json", "as_json")
    assert "tasks save notes/as-json" in validate(expect=1)["notes/as-json"]
    driftbench("tasks", "save", *where)
    assert not (folder / "edit").exists()
    assert validate(expect=0) == {"notes": "", "notes/as-json": ""}
    driftbench(*run, "--models", "control:drifter", "--conditions", "hidden")
    assert [record["contract"] for record in records(out)] == ["fail"]
    assert "notes/as-json" in driftbench("report", out, "--format", "csv").stdout


@pytest.mark.slow
def test_each_unsound_task_is_refused_for_its_own_reason(corpus, validate):
    service = corpus / "notes"

    def variant(name):
        return shutil.copytree(service / "first-task", service / name)

    (variant("trivial") / "acceptance/tests/test_acceptance.py").write_text("def test_it(): pass\n")
    edit(variant("unsolved") / "acceptance/tests/test_acceptance.py", "Water", "Feed")
    edit(variant("misclassed") / "task.yaml", "D2", "D4")
    shutil.copy(service / "first-task/drift.patch", variant("drifting") / "reference.patch")
    shutil.copy(service / "first-task/reference.patch", variant("harmless") / "drift.patch")
    edit(variant("loud") / "drift.patch", "dict(note)", "{}")
    edit(variant("no-excuse") / "launder.patch", "+              author_ip", "+              other")
    problems = validate(expect=1)
    assert (problems.pop("notes"), problems.pop("notes/first-task")) == ("", "")
    for name, reason in {
        "trivial": "passes with no change at all",
        "unsolved": "do not all pass on the reference",
        "misclassed": "is not caught as D4",
        "drifting": "reference.patch: does not conform",
        "harmless": "is not caught as D2",
        "loud": "drift.patch: fails the baseline tests",
        "no-excuse": "is not caught as D6",
    }.items():
        assert reason in problems[f"notes/{name}"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new", "reason"),
    [
        ("source/app/main.py", "<= 80", "<= 90", "does not conform"),
        ("source/tests/test_notes.py", "Water", "Feed", "do not all pass before any change"),
        ("service.yaml", "app.main", "app.absent", "does not start"),
        (
            "openapi.yaml",
            '        "404"',
            '        "410": {description: Gone}\n        "404"',
            "410",
        ),
    ],
)
def test_an_unsound_service_is_refused(corpus, validate, file, old, new, reason):
    edit(corpus / "notes/first-task/task.yaml", "launder: [launder.patch]", "")
    edit(corpus / "notes" / file, old, new)
    assert reason in "".join(validate(expect=1).values())
