"""YAML text to a JSON value, by the 1.2 core schema: `no`, `18:00` and dates are strings.

The value is built from libyaml's events without recursion, since its composer can overflow the
C stack.
"""

import math
import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from contract_scoring.contract.limits import MAX_ALIASED_VALUES, MAX_DEPTH, MAX_VALUES
from contract_scoring.contract.pointers import child
from contract_scoring.errors import ContractError

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {"": None, "~": None} | {
    spelling: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelling in (word, word.title(), word.upper())
}
_INTEGER = re.compile(r"[-+]?[0-9]{1,300}")
_BASED_INTEGER = re.compile(r"0o[0-7]{1,200}|0x[0-9a-fA-F]{1,200}")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_CORE_TAG = "tag:yaml.org,2002:"
_SLIPS = {
    "```": "remove the Markdown fence",
    "<<<<<<<": "resolve the merge conflict",
    "\t": "indent with spaces, not tabs",
    "\xa0": "replace the non-breaking space with an ordinary one",
}
_TOO_DEEP = f"nested more than {MAX_DEPTH} deep; move the inner part to a component"


def _remedy(text: str, line: int) -> str:
    nearby = "\n".join(text.split("\n")[max(line - 2, 0) : line])
    found = (remedy for slip, remedy in _SLIPS.items() if slip in nearby)
    return next(found, "check the indentation and the quotes")


def _scalar(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if text[0] not in "+-.0123456789":
        return text
    if _INTEGER.fullmatch(text):
        return int(text)
    if _BASED_INTEGER.fullmatch(text):
        return int(text, 0)
    if _FLOAT.fullmatch(text) and math.isfinite(float(text)):
        return float(text)
    return text


@dataclass
class _Open:
    """A mapping or list whose end has not been read yet."""

    value: Any
    pointer: str
    anchor: str | None
    size_before: int
    height: int = 1
    key: str | None = None
    merging: bool = False
    merged: list[Any] = field(default_factory=list)


class YamlBuilder:
    """Reads one file. Given `lines`, it also notes there the line of each pointer."""

    def __init__(self, name: str, lines: dict[str, int] | None = None) -> None:
        self.lines = lines
        self._size = 0
        self._name = name
        self._line = 1
        self._aliased = 0
        self._documents: list[Any] = []
        self._open: list[_Open] = []
        self._anchors: dict[str, tuple[Any, int, int]] = {}  # value, size, height

    def build(self, text: str) -> Any:
        try:
            for event in yaml.parse(text, Loader=_LOADER):
                self._line = event.start_mark.line + 1 if event.start_mark else self._line
                self._take(event)
        except yaml.MarkedYAMLError as error:
            self._line = error.problem_mark.line + 1 if error.problem_mark else self._line
            if "nesting depth" in str(error.problem):  # libyaml looks ahead, and has its own limit
                raise self._error(_TOO_DEEP) from None
            cause = " ".join(filter(None, (error.problem, error.context)))
            raise self._error(f"not valid YAML: {cause}; {_remedy(text, self._line)}") from None
        except yaml.reader.ReaderError as error:
            self._line = text.encode().count(b"\n", 0, error.position) + 1
            raise self._error("holds a control character; remove it") from None
        except (yaml.YAMLError, UnicodeError) as error:
            raise self._error(f"not valid YAML: {error}; correct the syntax") from None
        return self._documents[0] if self._documents else None

    def _error(self, message: str) -> ContractError:
        return ContractError(f"{self._name}:{self._line}: {message}")

    def _take(self, event: yaml.Event) -> None:
        if isinstance(event, yaml.CollectionStartEvent) and self._documents:
            raise self._error("a second YAML document; keep one contract in a file")
        if isinstance(event, yaml.CollectionEndEvent):
            self._close()
        elif isinstance(event, yaml.NodeEvent):
            top = self._open[-1] if self._open else None
            if top and top.key is None and isinstance(top.value, dict):
                self._take_key(top, event)
            else:
                self._take_value(event)

    def _take_key(self, top: _Open, event: yaml.NodeEvent) -> None:
        if isinstance(event, yaml.ScalarEvent):
            key = event.value  # as written, so an unquoted 200 is "200"
            top.merging = key == "<<" and event.implicit[0]
            if event.anchor:
                self._anchors[event.anchor] = (key, 1, 0)
        elif isinstance(event, yaml.AliasEvent) and isinstance(self._alias(event)[0], str | int):
            key, top.merging = str(self._alias(event)[0]), False
        else:
            raise self._error("a key must be text; put it in quotes")
        if key in top.value:
            raise self._error(f'duplicate key "{key}"; keep one of the two')
        top.key = key
        if self.lines is not None:
            self.lines[child(top.pointer, key)] = self._line

    def _take_value(self, event: yaml.NodeEvent) -> None:
        pointer = self._note_line()
        self._size += 1
        if self._size > MAX_VALUES:
            raise self._error(f"more than {MAX_VALUES:,} values; split the contract by service")
        tag = getattr(event, "tag", None)
        if tag not in (None, "!") and not str(tag).startswith(_CORE_TAG):
            raise self._error(f"the tag {tag} is not read; write the value itself, or a $ref")
        if isinstance(event, yaml.ScalarEvent):
            typed = event.implicit[0] if tag in (None, "!") else tag != _CORE_TAG + "str"
            value = _scalar(event.value) if typed else event.value
            if event.anchor:
                self._anchors[event.anchor] = (value, 1 + len(event.value) // 100, 0)
            self._add(value, 0)
        elif isinstance(event, yaml.AliasEvent):
            value, size, height = self._alias(event)
            self._size += size
            self._aliased += size
            if self._aliased > MAX_ALIASED_VALUES:
                raise self._error(
                    f"aliases expand to more than {MAX_ALIASED_VALUES:,} values; use $ref instead"
                )
            self._check_depth(height)
            self._add(value, height)
        else:
            self._check_depth(1)
            self._anchors.pop(event.anchor or "", None)
            empty: Any = {} if isinstance(event, yaml.MappingStartEvent) else []
            self._open.append(_Open(empty, pointer, event.anchor, self._size - 1))

    def _note_line(self) -> str:
        if self.lines is None:
            return ""
        pointer = "#"
        if self._open:
            top = self._open[-1]
            pointer = child(top.pointer, len(top.value) if top.key is None else top.key)
        self.lines.setdefault(pointer, self._line)
        return pointer

    def _check_depth(self, height: int) -> None:
        if len(self._open) + height > MAX_DEPTH:
            raise self._error(_TOO_DEEP)

    def _alias(self, event: yaml.AliasEvent) -> tuple[Any, int, int]:
        if event.anchor not in self._anchors:
            raise self._error(
                f"*{event.anchor} has no finished anchor before it; define &{event.anchor} "
                "earlier, or use $ref for a schema that contains itself"
            )
        return self._anchors[event.anchor]

    def _close(self) -> None:
        done = self._open.pop()
        for mapping in done.merged:
            for key, value in mapping.items():
                done.value.setdefault(key, value)
        if done.anchor:
            self._anchors[done.anchor] = (done.value, self._size - done.size_before, done.height)
        self._add(done.value, done.height)

    def _add(self, value: Any, height: int) -> None:
        if not self._open:
            self._documents += [] if value is None else [value]
            return
        top = self._open[-1]
        top.height = max(top.height, height + 1)
        if top.key is None:
            top.value.append(value)
        elif top.merging:
            mappings = value if isinstance(value, list) else [value]
            if not all(isinstance(mapping, dict) for mapping in mappings):
                raise self._error("<< merges mappings only; point it at a mapping's anchor")
            top.merged += mappings
        else:
            top.value[top.key] = value
        top.key = None
