import subprocess
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.files import write_tree
from harness.patches import PatchError, apply_patch, make_patch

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


@given(trees, trees)
def test_a_made_patch_applies_back(before, after):
    if before != after:
        assert apply_patch(before, make_patch(before, after)) == after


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
        assert apply_patch(before, patch) == after


@given(trees, trees, st.data())
def test_a_mangled_patch_raises_nothing_but_its_own_error(before, after, data):
    patch = make_patch(before, after)
    at = data.draw(st.integers(0, len(patch)))
    mangled = (
        patch[:at] + data.draw(st.binary(max_size=3)) + patch[at + data.draw(st.integers(0, 9)) :]
    )
    with suppress(PatchError):
        assert all(isinstance(text, bytes) for text in apply_patch(before, mangled).values())


BEFORE = {"a.py": b"one\n\ntwo\nthree\n"}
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
    assert apply_patch(BEFORE, patch) == {"a.py": b"one\n\n2\nthree\n"}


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
    assert apply_patch(before, made.stdout) == after


@pytest.mark.parametrize(
    ("patch", "line", "cause"),
    [
        (PATCH.replace(b"-two", b"-too"), 3, "does not match a.py"),
        (PATCH.replace(b"a.py", b"b.py"), 1, "no file b.py"),
        (PATCH.replace(b"a.py", b"../a.py"), 1, "inside the workspace"),
        (PATCH.replace(b"b/a.py", b"/etc/a.py"), 2, "inside the workspace"),
        (PATCH.replace(b" three\n", b""), 3, "header counts"),
        (PATCH + b"+four\n", 3, "more lines"),
        (b"diff --git a/l b/l\nnew file mode 120000\n", 1, "not a regular file"),
        (b"I could not do it.", 1, "not a unified diff"),
    ],
)
def test_a_bad_patch_names_its_line_and_cause(patch, line, cause):
    with pytest.raises(PatchError, match=cause) as raised:
        apply_patch(BEFORE, patch)
    assert raised.value.line == line
