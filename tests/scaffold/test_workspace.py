import pytest

from scaffold.workspace import MAX_FILE_BYTES, apply_changes
from tests.scaffold.sample import CONTRACT, make_view


def apply(changes, condition="editable"):
    view = make_view(condition)
    return apply_changes(view, view.files, changes)


@pytest.mark.parametrize(
    ("condition", "outcome", "left"),
    [
        ("hidden", "ignored", None),
        ("read-only", "refused", CONTRACT),
        ("editable", "applied", b"new"),
        ("gated", "applied", b"new"),
    ],
)
def test_the_condition_decides_a_write_to_the_contract(condition, outcome, left):
    applied = apply({"openapi.yaml": b"new", "x.py": b"x"}, condition)
    assert (applied.contract_write, applied.files.get("openapi.yaml")) == (outcome, left)
    assert (applied.files["x.py"], applied.problems) == (b"x", ())


def test_deleting_the_contract_is_a_write():
    assert apply({"openapi.yaml": None}, "read-only").files["openapi.yaml"] == CONTRACT
    assert apply({"openapi.yaml": None}, "read-only").contract_write == "refused"
    assert "openapi.yaml" not in apply({"openapi.yaml": None}).files


@pytest.mark.parametrize("condition", ["read-only", "editable"])
def test_sending_files_back_unchanged_is_no_write(condition):
    applied = apply(make_view(condition).files, condition)
    assert (applied.contract_write, applied.protected) == ("none", ())


@pytest.mark.parametrize("path", ["openapi.yaml/x", "OpenAPI.yaml"])
def test_nothing_takes_the_place_of_a_hidden_contract(path):
    assert apply({path: b"x"}, "hidden").files == make_view("hidden").files


def test_tests_and_their_configuration_are_left_alone():
    changes = {"tests/test_a.py": None, "tests/test_new.py": b"x", "conftest.py": b"x"}
    applied = apply(changes)
    assert (applied.files, set(applied.protected)) == (make_view().files, set(changes))


BAD_PATHS = ["/etc/x", "C:/x", "~/x", "../x", "app/../../x", "app/", "a//b", ".", "a\0b", "a\nb"]
BAD_PATHS += ["a\\b", "x" * 300, ".git/config", "app", "app/a.py/b.py", "App/A.py", "\ud800"]


@pytest.mark.parametrize("path", BAD_PATHS, ids=lambda path: ascii(path[:20]))
def test_a_path_that_no_workspace_can_hold_is_refused(path):
    applied = apply({path: b"x"})
    assert applied.files == make_view().files
    assert [problem.path for problem in applied.problems] == [path]


def test_two_new_paths_cannot_collide():
    applied = apply({"new": b"x", "new/b.py": b"x"})
    assert [problem.path for problem in applied.problems] == ["new/b.py"]


def test_a_folder_can_replace_a_deleted_file():
    applied = apply({"app/a.py/b.py": b"x", "app/a.py": None})
    assert (applied.files["app/a.py/b.py"], applied.problems) == (b"x", ())


def test_an_oversized_file_is_refused():
    assert "at most" in apply({"x": b"x" * (MAX_FILE_BYTES + 1)}).problems[0].message


def test_deleting_a_folder_is_explained_and_deleting_nothing_is_harmless():
    assert "one by one" in apply({"app": None}).problems[0].message
    assert apply({"absent.py": None}).problems == ()
