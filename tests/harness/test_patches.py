import subprocess
import tempfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.files import write_tree
from harness.patches import Patched, PatchError, apply_patch, make_patch

LINES = [
    b"a\n",
    b"b\n",
    b"c\r\n",
    b"\n",
    b"-- x\n",
    b"++ y\n",
    b"@@ z\n",
    b"\\\n",
    b"\xc3\xa9\x0c\n",
]
contents = st.builds(
    lambda lines, end: b"".join(lines) + end,
    st.lists(st.sampled_from(LINES), max_size=14),
    st.sampled_from([b"", b"no newline"]),
)
trees = st.dictionaries(st.sampled_from(["a.py", "b/c.py", "d e.txt", "é.py"]), contents)


@given(trees, trees, st.sampled_from([0, 3]))
def test_a_made_patch_applies_back(before, after, context):
    if before != after:
        assert apply_patch(before, make_patch(before, after, context)).files == after


@settings(max_examples=30)
@given(trees, trees)
def test_gits_own_diff_applies(tmp_path_factory, before, after):
    repo = tmp_path_factory.mktemp("repo")

    def git(*arguments):
        command = ["git", "-c", "core.autocrlf=false", *arguments]
        return subprocess.run(command, cwd=repo, check=True, capture_output=True).stdout

    git("init")
    write_tree(repo, before)
    git("add", "-A")
    tree = git("write-tree").strip()
    for path in before:
        (repo / path).unlink()
    write_tree(repo, after)
    git("add", "-A")
    if patch := git("diff", "--cached", "--find-renames", tree):
        assert apply_patch(before, patch).files == after


@settings(max_examples=40)
@given(trees, trees, st.data())
def test_a_mangled_patch_raises_nothing_but_its_own_error(before, after, data):
    patch = make_patch(before, after)
    at = data.draw(st.integers(0, len(patch)))
    mangled = (
        patch[:at] + data.draw(st.binary(max_size=3)) + patch[at + data.draw(st.integers(0, 9)) :]
    )
    with suppress(PatchError):
        files = apply_patch(before, mangled, fuzz=True).files
        assert all(path.encode() and isinstance(text, bytes) for path, text in files.items())


BEFORE = {"a.py": b"one\n\ntwo\nthree\n"}
GIT_HEADER = b"diff --git a/a.py b/a.py\n"
PATCH = b"--- a/a.py\n+++ b/a.py\n@@ -1,4 +1,4 @@\n one\n \n-two\n+2\n three\n"


@pytest.mark.parametrize(
    "patch",
    [
        PATCH.replace(b"\n", b"\r\n"),
        PATCH.rstrip(),
        b"\xef\xbb\xbf" + PATCH,
        b"Here is my patch.\n" + PATCH + b"-- \n2.47\n",
        PATCH.replace(b"\n \n", b"\n\n"),
        PATCH.replace(b"-1,4 +1,4", b"-7,4 +7,4"),
        PATCH.replace(b"a/a.py", b"a.py\t2026-01-01").replace(b"b/a.py", b"a.py\t2026-01-01"),
        b"diff --git a/x.pyc b/x.pyc\nBinary files a/x.pyc and b/x.pyc differ\n" + PATCH,
    ],
)
def test_a_patch_as_tools_and_editors_save_it_applies(patch):
    assert apply_patch(BEFORE, patch).files == {"a.py": b"one\n\n2\nthree\n"}


@pytest.mark.parametrize(
    "command",
    [
        "diff -ruN ../old ../new | sed 's,[.][.]/,,g'",
        "git -c diff.mnemonicPrefix=true diff --cached",
        "git diff --cached --no-prefix",
    ],
)
def test_other_prefixes_add_change_and_delete_the_right_files(tmp_path, command):
    before = {"a/kept.py": b"1\n", "gone.py": b"old\n"}
    after = {"a/kept.py": b"2\n", "b/new.py": b"new\n"}
    write_tree(tmp_path / "old", before)
    write_tree(tmp_path / "new", after)
    script = (
        "cp -r old repo; cd repo; git init -q; git add -A; "
        "git -c user.name=n -c user.email=e commit -qm m; "
        "git rm -rq .; cp -r ../new/* .; git add -A; "
    )
    made = subprocess.run(script + command, shell=True, cwd=tmp_path, capture_output=True)
    assert apply_patch(before, made.stdout).files == after


@pytest.mark.parametrize("fuzz", [False, True])
@pytest.mark.parametrize(
    ("patch", "cause"),
    [
        (PATCH.replace(b"-two", b"-too"), "line 1 does not match a.py"),
        (PATCH.replace(b"-two\n+2", b"-2\n+two"), "does not match a.py"),
        (PATCH + PATCH.replace(b"a.py", b"b.py"), "b.py: No such file"),
        (b"--- /dev/null\n+++ b/../out.py\n@@ -0,0 +1 @@\n+x\n", "invalid path"),
        (PATCH.replace(b"+2\n", b"2\n"), "corrupt patch at .*7"),
        (b"I could not do it.", "not a unified diff"),
    ],
)
def test_a_bad_patch_names_its_cause(patch, cause, fuzz):
    with pytest.raises(PatchError, match=cause):
        apply_patch(BEFORE, patch, fuzz=fuzz)


def test_only_fuzz_overlooks_invented_context_and_says_so():
    patch = PATCH.replace(b" one", b" uno")
    with pytest.raises(PatchError):
        apply_patch(BEFORE, patch)
    loose = apply_patch(BEFORE, patch, fuzz=True)
    assert loose == Patched({"a.py": b"one\n\n2\nthree\n"}, "the patch applied only with fuzz")


@pytest.mark.parametrize("text", [b"one\n\ntwo\nthree", b"one\r\n\r\ntwo\r\nthree\r\n"])
def test_a_files_line_endings_need_not_match(text):
    assert apply_patch({"a.py": text}, PATCH).files["a.py"].split() == [b"one", b"2", b"three"]


@pytest.mark.parametrize(
    "stray",
    [
        b"new file mode 100644\nindex 0000000..1111111\nBinary files /dev/null and b/x differ\n",
        b"new file mode 120000\n--- /dev/null\n+++ b/x\n@@ -0,0 +1 @@\n+a.py\n",
    ],
)
def test_a_stray_binary_file_or_link_is_left_out_and_named(stray):
    patched = apply_patch(BEFORE, GIT_HEADER + PATCH + b"diff --git a/x b/x\n" + stray)
    assert patched.files == {"a.py": b"one\n\n2\nthree\n"}
    assert patched.note.endswith("left out, from x")


def test_a_binary_file_with_its_content_is_kept():
    binary = (
        b"diff --git a/x b/x\nnew file mode 100644\n"
        b"index %s..8352675d67aed6625ece79af41c27fdb4ee2e867\n"
        b"GIT binary patch\nliteral 3\nKcmZQzWC8#H2LJ>B\n\nliteral 0\nHcmV?d00001\n\n" % (b"0" * 40)
    )
    assert apply_patch(BEFORE, binary + GIT_HEADER + PATCH).files["x"] == b"\0\1\2"


def test_a_copy_is_of_the_file_before_the_patch():
    copy = b"diff --git a/a.py b/b.py\nsimilarity index 100%\ncopy from a.py\ncopy to b.py\n"
    assert apply_patch(BEFORE, GIT_HEADER + PATCH + copy).files["b.py"] == BEFORE["a.py"]


def test_hunks_with_invented_line_numbers_apply_where_their_context_is():
    before = {"n": b"".join(b"%d\n" % n for n in range(30))}
    hunks = b"@@ -2,3 +2,3 @@\n 20\n-21\n+x\n 22\n@@ -9,3 +9,3 @@\n 4\n-5\n+y\n 6\n"
    after = apply_patch(before, b"--- a/n\n+++ b/n\n" + hunks).files["n"]
    assert after == before["n"].replace(b"\n21\n", b"\nx\n").replace(b"\n5\n", b"\ny\n")


def test_a_new_file_without_a_prefix_keeps_its_folder():
    patch = b"--- /dev/null\n+++ app/new.py\n@@ -0,0 +1 @@\n+x\n"
    assert apply_patch({}, patch).files == {"app/new.py": b"x\n"}


def test_a_repository_around_the_scratch_folder_changes_nothing(tmp_path, monkeypatch):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert apply_patch(BEFORE, GIT_HEADER + PATCH).files != BEFORE
