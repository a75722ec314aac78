"""Splits a reply into its tagged blocks and the text between them.

A file may itself hold these tags, so its end is found by nesting, not by the first `</file>`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

_TAG = re.compile(
    r"<(?P<name>file|delete)(?P<attributes>\s[^<>]{0,2000})?>|</file\s{0,9}>", re.IGNORECASE
)
_ATTRIBUTE = re.compile(r"""\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|“([^”]*)”|([^\s"']+))""")
_LINE_END = re.compile(r"[ \t]*(?:```+[ \t]*)?(?:\n|\Z)")
_LINE_START = re.compile(r"[ \t]*(?:```+\w*[ \t]*)?")
_LOOK_BACK = 80


@dataclass(frozen=True)
class Block:
    kind: Literal["file", "delete"]
    tag: str  # the opening tag as written
    attributes: dict[str, str]
    content: str = ""
    closed: bool = True
    indent: str = ""  # what stood before the opening tag, if only blanks


@dataclass(frozen=True)
class _Tag:
    kind: str  # "file", "delete" or "close"
    start: int
    end: int
    attributes: str
    before: str | None  # the start of the line, where the tag is the first thing on it
    last: bool  # nothing follows on the line
    line: int

    @property
    def first(self) -> bool:
        return self.before is not None

    @property
    def empty(self) -> bool:
        return self.attributes.endswith("/")


def split_reply(text: str, cut_off: bool) -> tuple[list[Block], str]:
    """The blocks in order, and all the text outside them."""
    tags = _find_tags(text)
    blocks: list[Block] = []
    outside: list[str] = []
    position = index = 0
    while index < len(tags):
        tag = tags[index]
        index += 1
        if tag.kind == "close" or not _begins_block(text, tags, index - 1, position):
            continue
        outside.append(text[position : tag.start])
        written, attributes = text[tag.start : tag.end], _attributes(tag)
        if tag.kind == "delete" or (tag.empty and not _closes_next(tags, index)):
            kind: Literal["file", "delete"] = "delete" if tag.kind == "delete" else "file"
            blocks.append(Block(kind, written, attributes))
            position = tag.end
            continue
        close = _find_close(text, tags, index, loose=True)
        if close is None:
            close = _find_close(text, tags, index, loose=False)
        if close is None or (cut_off and _may_be_content(text, tags, close)):
            # What follows may be this file's own text, so none of it is taken for a file.
            blocks.append(Block("file", written, attributes, text[tag.end :], closed=False))
            return blocks, "".join(outside)
        indent = tag.before if tag.before and tag.before.isspace() else ""
        content = text[tag.end : tags[close].start]
        blocks.append(Block("file", written, attributes, content, indent=indent))
        position, index = tags[close].end, close + 1
    return blocks, "".join([*outside, text[position:]])


def _find_tags(text: str) -> list[_Tag]:
    tags = []
    line = counted = 0
    for match in _TAG.finditer(text):
        start, end = match.span()
        line += text.count("\n", counted, start)
        counted = start
        before = text[max(0, start - _LOOK_BACK) : start].rpartition("\n")[2]
        tags.append(
            _Tag(
                kind=(match["name"] or "close").lower(),
                start=start,
                end=end,
                attributes=(match["attributes"] or "").strip(),
                before=before if _LINE_START.fullmatch(before) else None,
                last=_LINE_END.match(text, end) is not None,
                line=line,
            )
        )
    return tags


def _attributes(tag: _Tag) -> dict[str, str]:
    found = _ATTRIBUTE.findall(tag.attributes.removesuffix("/"))
    return {name.lower(): "".join(values) for name, *values in found}


def _begins_block(text: str, tags: Sequence[_Tag], index: int, position: int) -> bool:
    """Tell a real tag from one that a sentence mentions."""
    tag = tags[index]
    if tag.first or (tag.start - position < _LOOK_BACK and not text[position : tag.start].strip()):
        return True
    if not tag.attributes or text[tag.start - 1] == "`":
        return False
    return tag.last or (tag.kind == "file" and _closes_on_its_line(tags, index))


def _closes_next(tags: Sequence[_Tag], index: int) -> bool:
    return index < len(tags) and tags[index].kind == "close"


def _closes_on_its_line(tags: Sequence[_Tag], index: int) -> bool:
    return _closes_next(tags, index + 1) and tags[index + 1].line == tags[index].line


def _is_close(tags: Sequence[_Tag], index: int) -> bool:
    """A `</file>` in the middle of a line is text, unless the next block starts right there."""
    tag = tags[index]
    if tag.kind != "close":
        return False
    following = tags[index + 1] if index + 1 < len(tags) else None
    joined = following is not None and following.kind != "close" and following.start <= tag.end + 1
    return tag.first or tag.last or joined


def _find_close(text: str, tags: Sequence[_Tag], index: int, loose: bool) -> int | None:
    """The tag that ends the file opened just before `index`.

    `loose` also counts inner openings that share their line, as in a string literal.
    """
    if _closes_on_its_line(tags, index - 1):
        return index
    depth = 1
    while index < len(tags):
        tag = tags[index]
        if tag.kind == "file" and _closes_on_its_line(tags, index):
            index += 1
        elif tag.kind == "file" and not tag.empty:
            depth += (tag.first or tag.last) if loose else (tag.first and tag.last)
        elif _is_close(tags, index):
            depth -= 1
            if depth == 0:
                return _last_close(text, tags, index)
        index += 1
    return None


def _last_close(text: str, tags: Sequence[_Tag], close: int) -> int:
    """Another `</file>` before the next block shows that this one was the file's own text."""
    for index in range(close + 1, len(tags)):
        tag = tags[index]
        if tag.kind != "close":
            if _begins_block(text, tags, index, tags[close].end):
                break
        elif tag.first or (tag.last and not tags[close].first):
            doubled = not text[tags[close].end : tag.start].strip("` \t\n")
            if not (doubled and tags[close].first):
                close = index
    return close


def _may_be_content(text: str, tags: Sequence[_Tag], close: int) -> bool:
    """In a cut-off reply, a last `</file>` that shares its line may be the file's own text."""
    tag = tags[close]
    alone = tag.before == "" and tag.last
    return close == len(tags) - 1 and not alone and bool(text[tag.end :].strip())
