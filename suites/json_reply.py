"""Finds the JSON object in a reply that should have been nothing else, noting each rescue."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

_FENCED = re.compile(r"(```|~~~)[`~]*+[\w-]*+(.*)\1", re.DOTALL)
_OBJECT_START = re.compile(r'\{[ \t\r\n]*+["}]')
_PUNCTUATION = re.compile(r"[ \t\r\n,:]*")
_MOST_STARTS = 500  # a reply that repeats an opening brace would otherwise take quadratic time
_DEEPEST = 50


def _not_json(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


_DECODER = json.JSONDecoder(parse_constant=_not_json)


@dataclass(frozen=True)
class Member:
    key: str
    value: Any
    raw: str  # the value, exactly as it was written


@dataclass(frozen=True)
class Found:
    members: tuple[Member, ...]  # in order, with any repeated keys
    rescues: tuple[str, ...]
    around: str  # the rest of the reply

    @property
    def value(self) -> dict[str, Any]:
        return {member.key: member.value for member in self.members}


def find_object(reply: str, keys: Collection[str]) -> Found | None:
    """The first object that has some of `keys`, perhaps in an envelope; or else the first."""
    text, rescues = reply.strip(), []
    if (fenced := _FENCED.fullmatch(text)) and fenced[1] not in _outside_objects(fenced[2]):
        text, rescues = fenced[2].rstrip("`~").strip(), ["fence_wrapping"]
    objects = list(_objects(text))
    # An object with none of the keys that follows a broken one is only a piece of it.
    opening = _OBJECT_START.search(text)
    first = [raw for raw in objects[:1] if opening and text.startswith(raw, opening.start())]
    raw = next((raw for raw in objects if _answer_in(raw, keys)), first[0] if first else None)
    if raw is None:
        return None
    answer = _answer_in(raw, keys) or raw
    rescues += ["json_extraction"] * (raw != text) + ["envelope_unwrapped"] * (answer != raw)
    return Found(tuple(_members(answer)), tuple(rescues), reply.replace(answer, "\n", 1))


def _outside_objects(text: str) -> str:
    for raw in _objects(text):
        text = text.replace(raw, "", 1)
    return text.rstrip("`~")


def _objects(text: str) -> Iterator[str]:
    place = 0
    for _ in range(_MOST_STARTS):
        if not (opening := _OBJECT_START.search(text, place)):
            return
        try:
            value, place = _DECODER.raw_decode(text, opening.start())
        except (ValueError, RecursionError):
            place = opening.start() + 1
            continue
        if _is_shallow(value):
            yield text[opening.start() : place]


def _is_shallow(value: object) -> bool:
    """A fixed limit, since the one of Python's own parser depends on its version and stack."""
    layer = [value]
    for _ in range(_DEEPEST):
        lists = (
            v.values() if isinstance(v, dict) else v for v in layer if isinstance(v, dict | list)
        )
        layer = [child for children in lists for child in children]
    return not layer


def _answer_in(raw: str, keys: Collection[str]) -> str | None:
    members = list(_members(raw))
    if any(member.key in keys for member in members):
        return raw
    inner = [m for m in members if isinstance(m.value, dict) and any(k in keys for k in m.value)]
    return inner[0].raw if len(inner) == 1 else None


def _members(raw: str) -> Iterator[Member]:
    """`raw` is known to be a valid object, so its punctuation needs no checking."""

    def skip(place: int) -> int:
        gap = _PUNCTUATION.match(raw, place)
        return gap.end() if gap else place

    place = skip(1)
    while raw[place] != "}":
        key, place = _DECODER.raw_decode(raw, place)
        start = skip(place)
        value, place = _DECODER.raw_decode(raw, start)
        yield Member(key, value, raw[start:place])
        place = skip(place)
