"""Applies unified diffs as SWE-bench does, with `git apply` and then `patch`, and writes them."""

import codecs
import difflib
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.errors import InputError
from harness.files import changes_between, is_litter, with_changes, write_tree
from harness.sandbox.protocol import Files

# Without --unidiff-zero, git would put an insertion that has no context at the end of the file.
_GIT = ("git", "apply", "--unidiff-zero", "--whitespace=nowarn")
# Without --forward, a patch that looks reversed would be applied backwards.
_FUZZ = ("patch", "--batch", "--forward", "--unified", "--fuzz=5")
_NO_NEWLINE = b"\n\\ No newline at end of file\n"
_SECTION = re.compile(rb"^(?=diff )|(?<= differ\n)(?=--- )", re.MULTILINE)
_NO_CONTENT = re.compile(rb"^(Binary files .* differ|new (file )?mode 1[26]0000)$", re.MULTILINE)
_NAMES = re.compile(rb'^--- "?([^\t\n"]+).*\n\+\+\+ "?([^\t\n"]+)', re.MULTILINE)
_LEAVES = re.compile(rb'^(---|\+\+\+|diff|Index:|rename|copy) .*(?<![^ /"])\.\./', re.MULTILINE)


class PatchError(Exception):
    """Why a patch does not apply, in git's words."""


@dataclass(frozen=True)
class Patched:
    files: dict[str, bytes]
    note: str  # what was left out, or matched only loosely


def apply_patch(files: Files, patch: bytes, *, fuzz: bool = False) -> Patched:
    """All of the patch or none of it. With `fuzz`, context that matches nowhere is overlooked."""
    patch, left_out = _usable_sections(_as_written(patch))
    notes = [f"binary files or links were left out, from {path}" for path in left_out[:1]]
    if not patch.strip():
        return Patched(dict(files), "".join(notes))
    named = {path: content for path, content in files.items() if _may_name(patch, path)}
    ways: list[tuple[Sequence[str], str]] = [
        (_GIT, ""),
        ((*_GIT, "--ignore-whitespace"), "the patch applied only with white space ignored"),
    ]
    if fuzz and not _LEAVES.search(patch):  # not every `patch` keeps to its folder
        ways.append((_FUZZ, "the patch applied only with fuzz"))
    errors: list[PatchError] = []
    for command, note in ways:
        for level in _strip_levels(patch):
            try:
                after = _run([*command, f"-p{level}"], named, patch)
            except PatchError as error:
                errors.append(error)
                continue
            changes = {p: c for p, c in changes_between(named, after).items() if not is_litter(p)}
            return Patched(with_changes(files, changes), "; ".join(filter(None, [note, *notes])))
    raise errors[0]


def _as_written(patch: bytes) -> bytes:
    patch = patch.removeprefix(codecs.BOM_UTF8)
    # CRLF on a header means that the diff was converted, not that the files have it.
    if re.search(rb"^(\+\+\+ |diff --git ).*\r$", patch, re.MULTILINE):
        patch = patch.replace(b"\r\n", b"\n")
    if not patch.strip():
        raise PatchError("it is empty")
    return patch if patch.endswith(b"\n") else patch + b"\n"


def _usable_sections(patch: bytes) -> tuple[bytes, list[str]]:
    """One stray file would have git refuse them all. Blank lines keep its line numbers right."""
    kept, left_out = [], []
    for section in _SECTION.split(patch):
        header = section.partition(b"\n")[0].decode(errors="replace")
        path = header.rpartition(" ")[2].strip('"').removeprefix("b/")
        stray = header.startswith("diff --git ") and (
            is_litter(path) or _NO_CONTENT.search(section)
        )
        kept.append(b"\n" * section.count(b"\n") if stray else section)
        if stray and not is_litter(path):
            left_out.append(path)
    return b"".join(kept), left_out


def _may_name(patch: bytes, path: str) -> bool:
    """So that a small patch to a large service writes few files. Git escapes unusual names."""
    name = path.rpartition("/")[2]
    return not re.fullmatch(r"[\w .-]+", name, re.ASCII) or name.encode() in patch


def _strip_levels(patch: bytes) -> tuple[int, ...]:
    """With -p1, a diff that has no `a/` and `b/` would add its files one folder too high."""
    pairs = _NAMES.findall(patch)
    if header := re.search(rb"^diff --git (.+) \1$", patch, re.MULTILINE):
        pairs = [(header[1], header[1])]
    if both := [pair for pair in pairs if b"/dev/null" not in pair]:
        return (0, 1) if both[0][0] == both[0][1] else (1,)
    prefixed = any(old.startswith(b"a/") or new.startswith(b"b/") for old, new in pairs)
    return (1,) if prefixed or b"diff --git " in patch else (0, 1)


def _run(command: Sequence[str], files: Files, patch: bytes) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory(prefix="driftbench-patch-") as name:
        folder = Path(name).resolve()
        write_tree(folder, files)
        # Neither the user's git settings nor a repository around the folder may change the result.
        env = {
            "PATH": os.environ.get("PATH", os.defpath),
            "LC_ALL": "C",
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_CEILING_DIRECTORIES": str(folder.parent),
        }
        try:
            done = subprocess.run(command, cwd=folder, env=env, input=patch, capture_output=True)
        except FileNotFoundError:
            raise InputError(f"`{command[0]}` is not on the PATH; install it.") from None
        if done.returncode:
            raise PatchError(_complaint(done.stderr))
        return {
            os.fsencode(path.relative_to(folder)).decode(errors="replace"): path.read_bytes()
            for path in folder.rglob("*")
            if not path.is_symlink() and path.is_file()
        }


def _complaint(stderr: bytes) -> str:
    errors = re.findall(r"^(?:error|fatal): (.*)", stderr.decode(errors="replace"), re.MULTILINE)
    said = errors[0] if errors else "git gave no reason"
    if said.startswith(("No valid patches", "unrecognized input")):
        return "this is not a unified diff"
    return re.sub(r"^patch failed: (.*):(\d+)", r"the hunk at line \2 does not match \1", said)[
        :300
    ]


def _lines(content: bytes) -> list[bytes]:
    return re.findall(rb"[^\n]*\n|[^\n]+", content)


def _diff_lines(path: str, old: bytes | None, new: bytes | None, context: int) -> Iterator[bytes]:
    name = path.encode()
    yield b"diff --git a/%s b/%s\n" % (name, name)
    if old is None or new is None:
        yield b"%s file mode 100644\n" % (b"new" if old is None else b"deleted")
    if b"\0" in (old or b"") + (new or b""):
        yield b"Binary files a/%s and b/%s differ\n" % (name, name)
        return
    for line in difflib.diff_bytes(
        difflib.unified_diff,
        _lines(old or b""),
        _lines(new or b""),
        b"/dev/null" if old is None else b"a/" + name,
        b"/dev/null" if new is None else b"b/" + name,
        n=context,
    ):
        yield line if line.endswith(b"\n") else line + _NO_NEWLINE


def make_patch(before: Files, after: Files, context: int = 3) -> bytes:
    return b"".join(
        line
        for path, content in changes_between(before, after).items()
        for line in _diff_lines(path, before.get(path), content, context)
    )
