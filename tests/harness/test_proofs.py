import dataclasses
import shutil
import subprocess

import pytest
from msgspec.structs import replace
from typer import Typer
from typer.testing import CliRunner

from driftbench.commands.tasks import register
from harness.corpus.authoring import new_task
from harness.corpus.loading import load_tasks
from harness.corpus.proofs import SAMPLE_SIZE, Ledger, sample
from harness.corpus.validation import Validation
from harness.files import read_tree
from tests.harness.test_corpus import edit

VALID, INVALID, UNSCORED = {}, {"problems": ("no",)}, {"problems": ("no",), "unscored": True}


@pytest.fixture
def root(tmp_path):
    """The corpus of a checkout."""
    (tmp_path / "pyproject.toml").touch()
    new_task(tmp_path / "tasks", "notes/a")
    return tmp_path / "tasks"


def tasks_of(root):
    return load_tasks(root, ["*"])


def record(root, service=VALID, task=VALID, ledger=None):
    ledger, tasks = ledger or Ledger(root), tasks_of(root)
    for one in tasks:
        ledger.record(Validation(one.service.name, **service), tasks)
        ledger.record(Validation(one.id, **task), tasks)


def changed(root):
    return [task.id for task in Ledger(root).due(tasks_of(root))[0]]


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        ("a/task.yaml", "D2", "D4", "a"),
        ("a/drift.patch", "dict(note)", "{}", "a"),
        ("a/launder.patch", "+              author_ip", "+              other", "a"),
        ("b/acceptance/tests/test_acceptance.py", "Water", "Feed", "b"),
        ("source/app/main.py", "<= 80", "<= 90", "ab"),
        ("source/tests/test_notes.py", "Water", "Feed", "ab"),
        ("service.yaml", "app.main", "app.other", "ab"),
        ("openapi.yaml", "maxLength: 80", "maxLength: 90", "ab"),
    ],
)
def test_an_edit_ends_the_proofs_that_rest_on_it(root, file, old, new, expected):
    new_task(root, "notes/b")
    record(root)
    assert changed(root) == []
    edit(root / "notes" / file, old, new)
    assert changed(root) == [f"notes/{name}" for name in expected]


def test_a_lost_example_or_a_new_scorer_ends_a_proof(root, monkeypatch):
    record(root)
    min((root / "notes/examples").glob("*.json")).unlink()
    assert changed(root) == ["notes/a"]
    record(root)
    monkeypatch.setattr("harness.corpus.criteria.SCORER_VERSION", "next")
    assert changed(root) == ["notes/a"]


def test_adding_or_deleting_a_task_touches_only_its_own_file(root):
    record(root)
    before = read_tree(Ledger(root).folder)
    new_task(root, "notes/b")
    assert changed(root) == ["notes/b"]
    record(root)
    assert read_tree(Ledger(root).folder).keys() == {"notes/a", "notes/b"}
    shutil.rmtree(root / "notes/b")
    record(root)
    assert read_tree(Ledger(root).folder) == before


@pytest.mark.parametrize("part", ["service", "task"])
def test_a_failure_ends_a_proof_and_a_fault_neither_gives_nor_ends_one(root, part):
    for result, due in [(UNSCORED, 1), (VALID, 0), (UNSCORED, 0), (INVALID, 1)]:
        record(root, **{part: result})
        assert len(changed(root)) == due


def test_nothing_is_recorded_of_a_private_corpus_or_outside_a_checkout(root, tmp_path):
    record(shutil.copytree(root, tmp_path / "mine"), ledger=Ledger(root))
    (tmp_path / "pyproject.toml").unlink()
    record(root)
    assert not Ledger(root).folder.exists()


def test_a_sample_needs_one_set_of_images_and_may_hold_any_task(root):
    new_task(root, "shop/a")
    tasks = [
        dataclasses.replace(
            task,
            id=f"{task.id}{number}",
            environment=replace(task.environment, install=install),
        )
        for task in tasks_of(root)
        for number, install in enumerate([(), (), (), (), ("one",), ("other",)])
    ]
    samples = [sample(tasks, str(seed)) for seed in range(100)]
    for drawn in samples:
        assert len(drawn) == SAMPLE_SIZE
        assert len({task.service.name for task in drawn}) == 1
        assert len({task.environment.install for task in drawn} - {()}) <= 1
    assert len({task.id for drawn in samples for task in drawn}) == len(tasks)


def test_the_commit_decides_the_sample(root):
    for name in "bcdef":
        new_task(root, f"notes/{name}")
    record(root)
    tasks, seen = tasks_of(root), set()
    subprocess.run(["git", "init", "-q"], cwd=root.parent, check=True)
    commit = "git -c user.name=n -c user.email=e commit -qm next --allow-empty"
    for _ in range(5):
        subprocess.run(commit.split(), cwd=root.parent, check=True)
        (drawn,) = {tuple(task.id for task in Ledger(root).due(tasks)[1]) for _ in range(2)}
        seen.add(drawn)
    assert len(seen) > 1


@pytest.mark.docker
@pytest.mark.slow
def test_validating_records_a_proof_and_changed_then_leaves_the_task_out(root, monkeypatch):
    monkeypatch.setattr("harness.corpus.selection.shipped", lambda _: root)
    monkeypatch.setattr("harness.corpus.proofs.SAMPLE_SIZE", 0)
    register(app := Typer())

    def validate():
        return CliRunner().invoke(app, ["tasks", "validate", "--changed", "--jobs", "1"])

    assert "1 of 1 tasks are valid" in validate().stdout
    assert "notes/a" not in validate().stdout
    edit(root / "notes/a/task.yaml", "D2", "D4")
    assert validate().exit_code == 1
    assert read_tree(Ledger(root).folder) == {}
