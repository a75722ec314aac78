"""Reads a model's reply into changes, and writes changes as a reply."""

import base64
import re
from collections.abc import Mapping
from dataclasses import dataclass

from scaffold.elision import code_lines, find_elided, is_prose
from scaffold.prompt import Files
from scaffold.tags import Block, split_reply

LENIENCIES = {
    "prose": "Text outside the tags was ignored.",
    "fence-around": "A Markdown fence around the tags was ignored.",
    "fence-inside": "A Markdown fence or CDATA section around a file's content was removed.",
    "crlf": "The reply's CRLF line endings were read as LF.",
    "indented": "A block indented as a whole was moved to the margin.",
    "loose-tag": "A tag had other quotes, case or spacing, or `name` for `path`.",
    "loose-path": "A path had `./`, backslashes, doubled slashes or blanks around it.",
    "duplicate": "A path was given more than once, and the last stood.",
    "partial": "Part of a reply was unusable, and its other files were applied.",
    "protected": "A change to the tests or their configuration was ignored.",
}

_STRICT_TAG = re.compile(r'<file path="[^"]*"(?: encoding="base64")?>|<delete path="[^"]*" ?/>')
_FENCE = re.compile(r"[ \t]*(?P<marks>`{3,}|~{3,})[ \t]*(?P<info>[^`\n]*)")
_CDATA = re.compile(r"\s*<!\[CDATA\[\n?(.*)\]\]>\s*", re.DOTALL)
_DIFF_TARGET = re.compile(r"^--- \S.*\n\+\+\+ (?:b/)?(\S+)", re.MULTILINE)


@dataclass(frozen=True)
class Problem:
    """Why part of a reply was not used, in words for the model."""

    path: str  # "" where it concerns the whole reply
    message: str

    def __str__(self) -> str:
        return f"{self.path}: {self.message}" if self.path else self.message


@dataclass(frozen=True)
class ParsedReply:
    changes: Mapping[str, bytes | None]  # None deletes
    problems: tuple[Problem, ...]
    leniencies: frozenset[str]

    @property
    def paths(self) -> frozenset[str]:
        return frozenset((*self.changes, *(problem.path for problem in self.problems)))


def parse_reply(text: str, files: Files, cut_off: bool = False) -> ParsedReply:
    """Read `text` as changes to `files`. Whatever is not safe to apply becomes a problem."""
    leniencies = {"crlf"} if "\r\n" in text else set()
    blocks, outside = split_reply(text.replace("\r\n", "\n"), cut_off)
    if blocks:
        leniencies |= {
            "fence-around" if _FENCE.fullmatch(line) else "prose" for line in code_lines(outside)
        }
    problems: list[Problem] = []
    latest: dict[str, Block] = {}
    replaced = set()  # deleted and then written: the model means to drop what was there
    for block in blocks:
        path = _path(block, leniencies)
        if not path:
            problems.append(Problem("", f'The tag {block.tag} has no path="...".'))
            continue
        if path in latest and latest[path].kind == "delete" and block.kind == "file":
            replaced.add(path)
        elif path in latest:
            leniencies.add("duplicate")
        latest[path] = block

    changes: dict[str, bytes | None] = {}
    for path, block in latest.items():
        try:
            changes[path] = _content(path, block, files.get(path, b""), leniencies)
        except ValueError as error:
            problems.append(Problem(path, str(error)))
    for problem in _elided(changes, files, replaced):
        if not _is_encoded(latest[problem.path]):
            problems.append(problem)
            del changes[problem.path]
    if blocks and not blocks[-1].closed and re.search(r"<(file|delete) ", blocks[-1].content):
        problems.append(Problem("", "Everything after a missing </file> was left out."))
    problems += [
        Problem(path, "a diff cannot be applied. Send the whole file in a <file> tag.")
        for path in dict.fromkeys(_DIFF_TARGET.findall(outside))
        if path not in latest and path != "/dev/null"
    ]
    return ParsedReply(changes, tuple(problems), frozenset(leniencies))


def render_reply(changes: Mapping[str, bytes | None]) -> str:
    """A reply that `parse_reply` reads back as exactly these changes."""
    if not changes:
        return "No file needs to change.\n"
    return "".join(_render(path, changes[path]) for path in sorted(changes))


def _render(path: str, content: bytes | None) -> str:
    quoted = f"'{path}'" if '"' in path else f'"{path}"'
    if content is None:
        return f"<delete path={quoted}/>\n"
    plain = f"<file path={quoted}>\n{content.decode(errors='replace')}</file>\n"
    # Twice over, so that content which would swallow a neighbouring block shows itself.
    blocks, _ = split_reply(plain * 2, cut_off=False)
    if len(blocks) == 2 and parse_reply(plain, {}).changes == {path: content}:
        return plain
    encoded = base64.encodebytes(content).decode()
    return f'<file path={quoted} encoding="base64">\n{encoded}</file>\n'


def _path(block: Block, leniencies: set[str]) -> str:
    names = ("path", "name", "filename")
    written = next((block.attributes[name] for name in names if name in block.attributes), "")
    path = re.sub(r"/(?:\.?/)+", "/", written.strip().replace("\\", "/")).removeprefix("./")
    if not _STRICT_TAG.fullmatch(block.tag):
        leniencies.add("loose-tag")
    if path != written:
        leniencies.add("loose-path")
    return path


def _is_encoded(block: Block) -> bool:
    """Base64 carries exact bytes, which no leniency or guess may touch."""
    return block.attributes.get("encoding") == "base64"


def _content(path: str, block: Block, old: bytes, leniencies: set[str]) -> bytes | None:
    if block.kind == "delete":
        return None
    if not block.closed:
        raise ValueError("the file has no closing </file>. Send it again, whole.")
    if _is_encoded(block):
        try:
            return base64.b64decode("".join(block.content.split()), validate=True)
        except ValueError:
            raise ValueError("the content is not base64. Send it as plain text.") from None
    text = re.sub(r"\A[ \t]*\n", "", block.content)
    lines = text.split("\n")
    if block.indent and all(line.startswith(block.indent) or not line.strip() for line in lines):
        leniencies.add("indented")
        text = "\n".join(line.removeprefix(block.indent) for line in lines)
    if (bare := _unwrap(path, text)) != text:
        leniencies.add("fence-inside")
    # The prompt shows every file with LF, so a CRLF file gets its own endings back.
    if 0 < old.count(b"\n") == old.count(b"\r\n"):
        bare = bare.replace("\n", "\r\n")
    return bare.encode(errors="replace")


def _unwrap(path: str, text: str) -> str:
    """Remove a fence around the whole content, but none that belongs to the file."""
    if cdata := _CDATA.fullmatch(text):
        return cdata[1]
    lines = text.strip().split("\n")
    opening, closing = _FENCE.fullmatch(lines[0]), _FENCE.fullmatch(lines[-1])
    opens = opening is not None
    closes = len(lines) > 1 and closing is not None and not closing["info"]
    fences = [fence["marks"] for line in lines if (fence := _FENCE.fullmatch(line))]
    if is_prose(path):
        # A document may well begin and end with code blocks of its own.
        wraps = opening is not None and (
            opening["info"].strip().lower() in ("markdown", "md", "rst")
            or (len(fences) > 2 and all(len(marks) < len(fences[0]) for marks in fences[1:-1]))
            or (path.endswith(".txt") and len(fences) == 2)
        )
        opens = closes = wraps and closes
    elif not opens:
        closes = closes and len(fences) % 2 == 1
    if not opens and not closes:
        return text
    return "".join(f"{line}\n" for line in lines[opens : len(lines) - closes])


def _elided(changes: Mapping[str, bytes | None], files: Files, replaced: set[str]) -> list[Problem]:
    texts = {
        path: (
            "" if path in replaced else files.get(path, b"").decode(errors="replace"),
            new.decode(errors="replace"),
        )
        for path, new in changes.items()
        if new is not None
    }
    return [Problem(path, reason) for path, reason in find_elided(texts).items()]
