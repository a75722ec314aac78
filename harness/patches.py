"""Applies and writes unified diffs in memory, where a workspace lives.

Context must match exactly, line endings aside, but may have moved: `git apply`'s rule.
"""

import codecs
import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from harness.files import changes_between, is_litter
from harness.sandbox.protocol import Files

_HUNK = re.compile(rb"@@ -(\d{1,9})(?:,(\d{1,9}))? \+\d{1,9}(?:,(\d{1,9}))? @@")
_GIT_PATHS = re.compile(rb'diff --git ("(?:[^"\\]|\\.)*"|a/.*?|\S+) ("(?:[^"\\]|\\.)*"|b/.*|\S+)$')
_NO_NEWLINE = b"\n\\ No newline at end of file\n"


class PatchError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line = line
        self.cause = cause


@dataclass
class _Hunk:
    line: int
    start: int
    lines: list[tuple[bytes, bytes]]  # sign and text


@dataclass
class _Section:
    line: int
    old: str | None = None  # None where the file is new
    new: str | None = None  # None where it is deleted
    moves: bool = False
    unsupported: str = ""
    named: bool = False  # its ---/+++ lines have been read
    hunks: list[_Hunk] = field(default_factory=list)


def _lines(content: bytes) -> list[bytes]:
    return re.findall(rb"[^\n]*\n|[^\n]+", content)


def _name(text: bytes, line: int) -> str | None:
    """A header's file name, with its prefix. `diff -N` dates an absent file to the epoch."""
    text, _, stamp = text.rstrip(b"\r\n").partition(b"\t")
    if text == b"/dev/null" or stamp.startswith((b"1970-01-01", b"1969-12-31")):
        return None
    try:
        if text.startswith(b'"'):
            text = codecs.decode(text[1:-1], "unicode_escape").encode("latin-1")
        return text.decode()
    except UnicodeError:
        raise PatchError(line, "the path is not UTF-8") from None


def _prefixes(old: bytes, new: bytes) -> tuple[str, ...]:
    """What stands before one file's two names: `a/` and `b/`, `old/` and `new/`, or nothing."""
    names = (text.rstrip(b"\r\n").partition(b"\t")[0].strip(b'"') for text in (old, new))
    (first, _, rest), (second, _, same) = (n.decode(errors="replace").partition("/") for n in names)
    if not (first and second and rest == same):
        return ("a/", "b/")
    return (f"{first}/", f"{second}/") if first != second and rest else ()


def _path(text: bytes, line: int, prefixes: tuple[str, ...] = ()) -> str | None:
    path = _name(text, line)
    if path is None:
        return None
    if path.startswith(prefixes):
        path = path.partition("/")[2]
    path = path.removeprefix("./")
    if {"", ".", ".."} & set(path.split("/")) or re.search(r"[\\\x00-\x1f]", path):
        raise PatchError(line, f'"{path}" is not a relative path inside the workspace')
    return path


def _read_hunk(lines: list[bytes], at: int, header: re.Match[bytes]) -> tuple[_Hunk, int]:
    start, old, new = (int(number or 1) for number in header.groups())
    hunk = _Hunk(at, start - 1 if old else start, [])
    while old or new or (lines[at : at + 1] and lines[at].startswith(b"\\")):
        text = lines[at] if at < len(lines) else b"?"
        at += 1
        if text.startswith(b"\\") and hunk.lines:
            sign, last = hunk.lines.pop()
            hunk.lines.append((sign, last.removesuffix(b"\n")))
            continue
        # Editors strip the lone space of an empty context line.
        sign, text = (b" ", text) if text in (b"\n", b"\r\n") else (text[:1], text[1:])
        old -= sign != b"+"
        new -= sign != b"-"
        if sign not in (b" ", b"-", b"+") or old < 0 or new < 0:
            raise PatchError(hunk.line, "this hunk does not have the lines that its header counts")
        hunk.lines.append((sign, text))
    following = lines[at] if at < len(lines) else b""
    if following.startswith((b"+", b"-")) and not following.startswith((b"--- ", b"-- \n")):
        raise PatchError(hunk.line, "this hunk has more lines than its header counts")
    return hunk, at


def _read_git_header(section: _Section, text: bytes, line: int) -> None:
    if text.startswith((b"new file mode 12", b"new file mode 16", b"new mode 12")):
        section.unsupported = "is not a regular file"
    elif text.startswith((b"GIT binary patch", b"Binary files ")):
        section.unsupported = "is binary"
    elif text.startswith(b"new file mode"):
        section.old = None
    elif text.startswith(b"deleted file mode"):
        section.new = None
    elif moved := re.match(rb"(rename|copy) (from|to) (.*)", text):
        section.moves = moved[1] == b"rename"
        side = "old" if moved[2] == b"from" else "new"
        setattr(section, side, _path(moved[3], line))


def _parse(patch: bytes) -> list[_Section]:
    patch = patch.removeprefix(codecs.BOM_UTF8)
    # CRLF on a header means that the diff was converted, not that the files have it.
    if re.search(rb"^(\+\+\+ |diff --git ).*\r$", patch, re.MULTILINE):
        patch = patch.replace(b"\r\n", b"\n")
    lines = _lines(patch if patch.endswith(b"\n") else patch + b"\n")
    sections: list[_Section] = []
    at = 0
    prefixes: tuple[str, ...] = ()
    while at < len(lines):
        text = lines[at]
        at += 1
        if paths := _GIT_PATHS.match(text):
            prefixes = _prefixes(paths[1], paths[2])
            sections.append(
                _Section(at, _path(paths[1], at, prefixes), _path(paths[2], at, prefixes))
            )
        elif text.startswith(b"--- ") and lines[at : at + 1] and lines[at].startswith(b"+++ "):
            if not sections or sections[-1].named or b"/dev/null" not in text + lines[at]:
                prefixes = _prefixes(text[4:], lines[at][4:])
            old, new = _path(text[4:], at, prefixes), _path(lines[at][4:], at + 1, prefixes)
            if not sections or sections[-1].named or sections[-1].new not in (new, None):
                sections.append(_Section(at))
            sections[-1].old, sections[-1].new, sections[-1].named = old, new, True
            at += 1
        elif text.startswith(b"@@"):
            header = _HUNK.match(text)
            if not header or not sections:
                raise PatchError(at, "expected ---, +++ and then @@ -LINE,COUNT +LINE,COUNT @@")
            hunk, at = _read_hunk(lines, at, header)
            sections[-1].hunks.append(hunk)
        elif sections and not sections[-1].named:
            _read_git_header(sections[-1], text, at)
    if not sections:
        raise PatchError(1, "this is not a unified diff")
    return sections


def _apply_hunks(content: bytes, hunks: list[_Hunk], path: str) -> bytes:
    lines = _lines(content)
    bare = [line.rstrip(b"\r\n") for line in lines]
    result: list[bytes] = []
    done = 0
    for hunk in hunks:
        wanted = [text.rstrip(b"\r\n") for sign, text in hunk.lines if sign != b"+"]
        places = range(done, len(lines) - len(wanted) + 1)
        nearest = sorted(places, key=lambda place: abs(place - hunk.start))
        found = next((at for at in nearest if bare[at : at + len(wanted)] == wanted), None)
        if found is None:
            raise PatchError(hunk.line, f"this hunk does not match {path}")
        result += lines[done:found]
        done = found
        for sign, text in hunk.lines:
            if sign != b"-":
                result.append(text if sign == b"+" else lines[done])
            done += sign != b"+"
    result += lines[done:]
    ended = [line if line.endswith(b"\n") else line + b"\n" for line in result[:-1]]
    return b"".join(ended + result[-1:])


def apply_patch(files: Files, patch: bytes) -> dict[str, bytes]:
    """`files` after the patch. Sections about litter, such as bytecode, are passed over."""
    result = dict(files)
    for section in _parse(patch):
        old, new = section.old, section.new
        path = new or old
        if path is None:
            raise PatchError(section.line, "this section names no file")
        if is_litter(path):
            continue
        if section.unsupported:
            raise PatchError(section.line, f"{path} {section.unsupported}")
        if old is None and path in result:
            raise PatchError(section.line, f"{path} is added, but exists already")
        if old is not None and old not in result:
            raise PatchError(section.line, f"there is no file {old}")
        content = _apply_hunks(result.get(old or "", b""), section.hunks, path)
        if old is not None and (new is None or section.moves):
            del result[old]
        if new is not None:
            result[new] = content
    return dict(sorted(result.items()))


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
