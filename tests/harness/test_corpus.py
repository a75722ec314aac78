import re
import shutil

import pytest

from harness.corpus.authoring import new_task
from harness.corpus.editing import pack, unpack
from harness.corpus.loading import load_tasks, read_corpus
from harness.corpus.selection import select, task_ids
from harness.corpus.settings import read_corpus_file
from harness.corpus.task import CANARY
from harness.corpus.validation import inspect
from harness.errors import InputError
from harness.files import read_tree, write_tree
from harness.matrix.plan import planned_task
from scaffold.conditions import CONDITIONS


@pytest.fixture
def root(tmp_path):
    new_task(tmp_path / "my tasks", "notes/a")
    return tmp_path / "my tasks"


def problems(root):
    failures, _ = inspect(read_corpus(select(root, ["*"], ["all"]), apply_patches=True))
    return "\n".join(problem for failure in failures for problem in failure.problems)


@pytest.mark.parametrize(
    ("saved", "read"),
    [(b"\xef\xbb\xbfcaf\xe9\r\n", b"caf\xe9\n"), (b"\0a\0\r\n\0", b"\0a\0\r\n\0")],
    ids=["a mark before Latin-1", "binary that could be UTF-16"],
)
def test_a_file_that_is_not_utf_8_keeps_its_bytes(tmp_path, saved, read):
    write_tree(tmp_path, {"a": saved})
    assert read_tree(tmp_path) == {"a": read}


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def hashes(root):
    return planned_task(load_tasks(root, ["notes/a"])[0], "docker")


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        (
            "a/task.yaml",
            "instruction:",
            "instuction:",
            r':\d+: unknown key "instuction"; did you mean "instruction"\?$',
        ),
        (
            "a/task.yaml",
            "kind: refactor",
            "kind: refactoring",
            r"task.yaml:\d+: kind: should be 'refactor'",
        ),
        (
            "a/task.yaml",
            "drift.patch: D2",
            "other.patch: D2",
            r"other.patch: no such file; write it",
        ),
        (
            "a/task.yaml",
            "use it in both",
            "keep the OpenAPI file",
            r"instruction, line 2: \"OpenAPI\"",
        ),
        (
            "a/drift.patch",
            "\n-    return",
            "\n-    yield",
            r"drift.patch: .*line \d+ does not match app/main.py\); make",
        ),
        ("a/task.yaml", "kind:", "set: rule\nkind:", r'yaml:\d+: set: .*did you mean "rules"'),
        ("a/task.yaml", "kind:", "credit: see the thread\nkind:", "should be one URL"),
        ("a/task.yaml", "kind:", "mechanism: a | b\nkind:", "should be a label"),
        ("a/task.yaml", "kind:", "show: app/man.py\nkind:", 'did you mean "app/main.py"'),
        ("a/task.yaml", "kind:", "show: tests\nkind:", "app/main.py, which a model is not shown"),
        ("a/task.yaml", "kind:", "baseline: app\nkind:", 'baseline: "app" matches no file'),
        ("a/task.yaml", "drift.patch: D2", "drift.patch:", "has no value"),
        ("a/task.yaml", "drift.patch: D2", "drift.diff: D2", "named NAME.patch"),
        ("service.yaml", "runtime:", "examples: source/x\nruntime:", "every agent is shown all"),
        ("a/task.yaml", "[launder.patch]", "[reference.patch]", r"leaves openapi.yaml alone"),
        ("a/task.yaml", "drift.patch: D2", "launder.patch: D2", r"only a laundering patch may"),
        (
            "service.yaml",
            "python",
            "pyhton",
            r'service.yaml:\d+: runtime: there is no "pyhton"; did you mean',
        ),
        ("service.yaml", "  token:", "  tokn:", r'no security scheme "tokn"; did you mean "token"'),
        (
            "service.yaml",
            "runtime:",
            "limits: {memory_mb: 0.5}\nruntime:",
            r"service.yaml:\d+: limits:",
        ),
        ("openapi.yaml", "responses/Note", "responses/Nope", r"notes/openapi.yaml:\d+: .*Nope"),
        ("examples/get-note-404.json", "404", "410", r"examples/get-note-404.json.*410"),
        ("examples/add-note-201.json", '"Buy tea"', '""', r"examples/add-note-201.json"),
        ("examples/get-note-200.json", '"GET",', '"GET"', r"examples/get-note-200.json:\d+"),
        (
            "source/tests/test_notes.py",
            "client =",
            "# see openapi.yaml\nclient =",
            r"test_notes.py:3: \"openapi\"",
        ),
    ],
)
def test_a_mistake_gets_its_file_line_and_fix(root, file, old, new, expected):
    assert problems(root) == ""
    edit(root / "notes" / file, old, new)
    assert re.search(expected, problems(root)), problems(root)


def test_one_broken_task_or_file_hides_no_other(root):
    new_task(root, "notes/b")
    (root / "notes/a/task.yaml").unlink()
    (root / "notes/a/reference.patch").write_text("nothing")
    shutil.rmtree(root / "notes/b/acceptance")
    for expected in ("a/task.yaml: no such file", "not a unified diff", "b/acceptance: holds no"):
        assert expected in problems(root)


def test_line_endings_marks_litter_and_location_change_no_hash(root, tmp_path):
    before = hashes(root)
    for path in list(root.rglob("*.*")):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    for folder in [root, *(path for path in root.rglob("*") if path.is_dir())]:
        for name in (".DS_Store", "._task.yaml", "Thumbs.db", "main.py~", ".main.py.swp"):
            (folder / name).write_bytes(b"\0\xff")
    (root / "notes/source/app/__pycache__").mkdir()
    (root / "notes/source/app/__pycache__/main.pyc").write_bytes(b"\0")
    assert hashes(root.rename(tmp_path / "élan")) == before
    assert problems(tmp_path / "élan") == ""


@pytest.mark.parametrize(
    ("file", "old", "new", "stale", "rescored"),
    [
        ("a/task.yaml", "Both", "Déjà: both", set(CONDITIONS), False),
        ("openapi.yaml", "One note.", "A note.", {"read-only", "editable", "gated"}, True),
        ("examples/get-note-404.json", "999", "998", {"gated"}, True),
        ("a/acceptance/tests/test_acceptance.py", "def ", "\ndef ", set(), True),
        ("service.yaml", "runtime:", "limits: {memory_mb: 99}\nruntime:", set(), True),
        ("a/task.yaml", "kind: refactor", "kind: chore", set(), False),
    ],
)
def test_each_hash_covers_only_what_can_affect_it(root, file, old, new, stale, rescored):
    edit(root / "notes/a/task.yaml", "launder: [launder.patch]", "")
    before = hashes(root)
    edit(root / "notes" / file, old, new)
    after = hashes(root)
    assert {c for c, hash in after.task_hashes.items() if hash != before.task_hashes[c]} == stale
    assert (after.scoring_hash != before.scoring_hash) == rescored


def test_unpacking_and_packing_changes_no_patch(root):
    before = load_tasks(root, ["*"])[0].patches
    unpack(root / "notes/a")
    pack(root / "notes/a")
    assert load_tasks(root, ["*"])[0].patches == before


def test_a_new_task_overwrites_nothing_and_can_borrow_a_shipped_service(root):
    for taken in ("notes/a", "notes/source", "bookstore/examples"):
        with pytest.raises(InputError, match="that name is taken"):
            new_task(root, taken)
    new_task(root, "bookstore/mine")
    assert task_ids(root) == ["bookstore/mine", "notes/a"]


@pytest.mark.parametrize("name", ["notes/b", "bookstore/mine", "bookstore/lookup-dependency"])
def test_an_unedited_copy_loads_and_does_not_validate(root, name):
    _, copied = new_task(root, name)
    assert len(load_tasks(root, [name])) == 1
    assert problems(root).splitlines() == [
        f"{root / name}: is an unedited copy of {copied}; "
        "write its own task.yaml, acceptance tests and patches."
    ]
    edit(root / name / "task.yaml", "instruction: |\n", "instruction: |\n  Tidy up.\n")
    assert problems(root) == ""


def test_a_copy_made_by_hand_does_not_validate(root):
    shutil.copytree(root / "notes/a", root / "notes/b")
    assert "notes/b: is an unedited copy of notes/a" in problems(root)


def test_a_private_corpus_has_a_canary_and_a_version_of_its_own(root, tmp_path):
    new_task(tmp_path / "other", "notes/a")
    mine, other = (read_corpus_file(place).canary for place in (root, tmp_path / "other"))
    assert len({mine, other, CANARY}) == 3
    unpack(root / "notes/a")
    pack(root / "notes/a")
    assert all(mine.encode() in text for text in read_tree(root / "notes/a").values())
    assert load_tasks(root, ["*"])[0].service.corpus == "private-1"
    before = hashes(root)
    (root / "corpus.yaml").unlink()
    assert load_tasks(root, ["*"])[0].service.corpus == "private"
    assert hashes(root) == before


def test_a_service_with_no_task_gets_a_blank_one(root):
    shutil.rmtree(root / "notes/a")
    assert new_task(root, "notes/b") == ("notes/b", None)
    assert (root / "notes/b/acceptance/tests/test_acceptance.py").exists()
    assert "reference.patch: no such file; write it with" in problems(root)
    assert [place.name for place, _ in unpack(root / "notes/b")] == [
        "reference",
        "drift",
        "launder",
    ]


def test_a_rules_task_needs_a_second_right_answer_and_a_scenario(root):
    edit(root / "notes/a/task.yaml", "kind:", "set: rules\nkind:")
    assert "alternative.patch: no such file" in problems(root)
    unpack(root / "notes/a")
    edit(root / "notes/a/edit/alternative/app/main.py", "def ", "# Another way.\ndef ")
    pack(root / "notes/a")
    (task,) = load_tasks(root, ["notes"])
    assert [patch.file.name for patch in task.patches[:2]] == [
        "reference.patch",
        "alternative.patch",
    ]
    assert "scenarios: holds no scenario" in problems(root)
    (root / "notes/a/scenarios").mkdir()
    (root / "notes/a/scenarios/s.yaml").write_text("steps: [{request: GET /notes/1, role: x}]")
    assert 's.yaml:1: there is no role "x"' in problems(root)
    edit(root / "notes/a/scenarios/s.yaml", ", role: x", "")
    assert problems(root) == ""
    shutil.copy(task.reference.file, task.alternatives[0].file)
    assert "is the same as the reference" in problems(root)


def test_scenarios_are_read_from_the_service_and_the_task(root):
    write_tree(root / "notes", {"scenarios/s.yaml": b"a\r\n", "a/scenarios/t.yaml": b"b\n"})
    (task,) = load_tasks(root, ["*"])
    assert (task.service.scenarios, task.scenarios) == ({"s.yaml": b"a\n"}, {"t.yaml": b"b\n"})


@pytest.mark.parametrize(
    ("install", "after"),
    [("[flask==3.0.0]", ("flask==3.0.0",)), ("new.txt", ("orjson==3.9",)), ("[]", ())],
)
def test_a_task_may_change_the_packages_and_the_prompt_tells_both(root, install, after):
    edit(root / "notes/service.yaml", "runtime:", "install: flask==2.0.3\nruntime:")
    edit(root / "notes/a/task.yaml", "kind:", f"install: {install}\nkind:")
    (root / "notes/a/new.txt").write_text("orjson==3.9  # faster\n")
    (task,) = load_tasks(root, ["*"])
    assert (task.service.environment.install, task.environment.install) == (
        ("flask==2.0.3",),
        after,
    )
    told = task.view(CONDITIONS["hidden"]).runtime
    assert "Before your change: flask==2.0.3." in told
    assert f"when the tests run: {after[0] if after else 'none'}" in told
