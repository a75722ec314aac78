"""Differences in the keywords that hold a plain value, not a schema."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from contract_scoring.comparison.differences import Difference, Sense, shown
from contract_scoring.comparison.views import KINDS, View
from contract_scoring.comparison.witnesses import witness
from contract_scoring.contract.dialect import ASSERTIONS, FLAGS, INTEGER_FORMATS
from contract_scoring.contract.flattening import value_key

WORDING = frozenset(
    {"title", "summary", "description", "example", "examples", "deprecated", "externalDocs"}
    | {"tags", "operationId", "links", "$comment", "$schema", "$id", "$anchor"}
)
_COMPARED_ELSEWHERE = ASSERTIONS | {*FLAGS, "default", "discriminator", "$defs", "definitions"}
_COUNTED = {"string": "Length", "array": "Items", "object": "Properties"}
_NUMBERS = frozenset({"integer", "fraction"})
# The formats that the validator asserts. Nobody can say what any other one accepts.
_CHECKED_FORMATS = frozenset(
    {"date", "time", "date-time", "duration", "email", "idn-email", "hostname", "idn-hostname"}
    | {"ipv4", "ipv6", "uri", "uri-reference", "iri", "iri-reference", "uri-template", "uuid"}
    | {"json-pointer", "relative-json-pointer", "regex"}
)
REPEATABLE = frozenset({"pattern", "format", "multipleOf"})


def value_differences(base: View, revision: View) -> Iterator[Difference]:
    """Where either schema lists its values. Exact, since each can be tried on the other."""
    old, new = base.values, revision.values
    where = base.where("enum")
    for key, value in (old or {}).items():
        if not (revision.accepts(value) if new is None else key in new):
            yield Difference("narrower", f"value {key}", where, f"may no longer be {shown(value)}")
    for key, value in (new or {}).items():
        if not (base.accepts(value) if old is None else key in old):
            yield Difference("wider", f"value {key}", where, f"may now be {shown(value)}")
    if new is None and not _lists_every_boolean(base, revision):
        yield Difference("wider", "enum", where, "is no longer limited to a list of values")
    if old is None and not _lists_every_boolean(revision, base):
        listed = shown(list((new or {}).values()))
        message = f"must now be one of {listed}" if new else "may no longer have any value"
        yield Difference("narrower", "enum", where, message)


def _lists_every_boolean(listing: View, other: View) -> bool:
    return other.kinds <= {"boolean"} and all(
        value_key(value) in (listing.values or {}) or not other.accepts(value)
        for value in (True, False)
    )


def type_differences(base: View, revision: View) -> Iterator[Difference]:
    message = f"type changed from {_type_name(base)} to {_type_name(revision)}"
    if revision.kinds - base.kinds:
        yield Difference("wider", "type", base.where("type"), message)
    if base.kinds - revision.kinds:
        yield Difference("narrower", "type", base.where("type"), message)


def _type_name(view: View) -> str:
    if len(view.kinds) == len(KINDS):
        return "anything"
    hidden = "integer" if "fraction" in view.kinds else ""
    names = [kind for kind in KINDS if kind in view.kinds and kind != hidden]
    return " or ".join(names).replace("fraction", "number") or "nothing"


def constraint_differences(base: View, revision: View) -> Iterator[Difference]:
    """Each keyword counts only for the types that both schemas accept."""
    shared = base.kinds & revision.kinds
    for kind in sorted(shared & _COUNTED.keys()):
        for end, sign, default in (("min", 1, 0), ("max", -1, math.inf)):
            keyword = end + _COUNTED[kind]
            old, new = (sign * view.keywords.get(keyword, default) for view in (base, revision))
            if old != new:
                yield _changed("wider" if new < old else "narrower", keyword, base, revision)
    if shared & _NUMBERS:
        yield from _bound_differences(base, revision, whole="fraction" not in shared)
        yield from _step_differences(base, revision, whole="fraction" not in shared)
    if "string" in shared:
        yield from _repeatable_differences("pattern", base, revision)
    if shared & {"string", *_NUMBERS}:
        yield from _repeatable_differences("format", base, revision)
    unique = "uniqueItems" in revision.keywords
    if "array" in shared and unique != ("uniqueItems" in base.keywords):
        yield _changed("narrower" if unique else "wider", "uniqueItems", base, revision)


def unknown_differences(base: View, revision: View) -> Iterator[Difference]:
    for keyword in changed_keys(base.keywords, revision.keywords, _COMPARED_ELSEWHERE):
        yield _changed("unknown", keyword, base, revision)


def default_differences(base: View, revision: View) -> Iterator[Difference]:
    """A default says what the server assumes, so it matters in requests only."""
    if base.side.direction == "request":
        old, new = (value_key(view.keywords.get("default")) for view in (base, revision))
        if old != new:
            yield _changed("declared" if old == "null" else "unknown", "default", base, revision)


def changed_keys(old: dict[str, Any], new: dict[str, Any], known: frozenset[str]) -> list[str]:
    """The keys whose values differ, apart from those known, wording and extensions."""
    return [
        key
        for key in old | new
        if key not in known and key not in WORDING and not key.startswith("x-")
        if key not in old or key not in new or value_key(old[key]) != value_key(new[key])
    ]


def _changed(sense: Sense, keyword: str, base: View, revision: View) -> Difference:
    old, new = base.keywords.get(keyword), revision.keywords.get(keyword)
    if keyword not in base.keywords:
        message = f"{keyword} {shown(new)} was added"
    elif keyword not in revision.keywords:
        message = f"{keyword} {shown(old)} was removed"
    else:
        message = f"{keyword} changed from {shown(old)} to {shown(new)}"
    return Difference(sense, keyword, base.where(keyword), message)


def _every(view: View, keyword: str) -> set[Any]:
    """`allOf` may bring several of these, which no one keyword can hold."""
    parts = [part for part in view.flat.rest if part.keys() <= REPEATABLE]
    return {part[keyword] for part in (view.keywords, *parts) if keyword in part}


def _bound_differences(base: View, revision: View, whole: bool) -> Iterator[Difference]:
    for name, sign in (("minimum", 1), ("maximum", -1)):
        old, old_keyword, old_text = _bound(base, name, sign, whole)
        new, _, new_text = _bound(revision, name, sign, whole)
        if old != new:
            message = f"{name} changed from {old_text} to {new_text}"
            sense: Sense = "wider" if new < old else "narrower"
            yield Difference(sense, name, base.where(old_keyword), message)


def _bound(view: View, name: str, sign: int, whole: bool) -> tuple[tuple[float, bool], str, str]:
    """The tightest bound on one side (greater is tighter), its keyword and its wording."""
    bounds = [((-math.inf, False), name, "none")]
    for keyword, exclusive in ((name, False), ("exclusive" + name.title(), True)):
        if keyword in view.keywords:
            limit = sign * view.keywords[keyword]
            if whole:
                limit = math.floor(limit) + 1 if exclusive else math.ceil(limit)
            text = shown(view.keywords[keyword]) + (" (exclusive)" if exclusive else "")
            bounds.append(((limit, exclusive and not whole), keyword, text))
    for width in sorted(_every(view, "format") & INTEGER_FORMATS.keys()):
        limit = -INTEGER_FORMATS[width] + (sign < 0)
        bounds.append(((limit, False), "format", f"that of {width}"))
    return max(bounds)


def _step_differences(base: View, revision: View, whole: bool) -> Iterator[Difference]:
    old, new = (
        {Fraction(str(step)) for step in _every(view, "multipleOf")} | set([Fraction(1)] * whole)
        for view in (base, revision)
    )
    if not all(any(ours % step == 0 for ours in new) for step in old):
        yield _changed("wider", "multipleOf", base, revision)
    if not all(any(ours % step == 0 for ours in old) for step in new):
        yield _changed("narrower", "multipleOf", base, revision)


def _repeatable_differences(keyword: str, base: View, revision: View) -> Iterator[Difference]:
    harmless = {"password", *INTEGER_FORMATS} if keyword == "format" else set()
    old, new = (_every(view, keyword) - harmless for view in (base, revision))
    dropped, added = old - new, new - old
    if keyword == "pattern" and dropped and added:
        yield from _pattern_differences(base, revision, (*sorted(new), *sorted(old)))
        return
    known = keyword == "pattern" or dropped | added <= _CHECKED_FORMATS
    if not known:
        yield _changed("unknown", keyword, base, revision)
    if known and dropped:
        yield _changed("wider", keyword, base, revision)
    if known and added:
        yield _changed("narrower", keyword, base, revision)


def _pattern_differences(
    base: View, revision: View, patterns: tuple[str, ...]
) -> Iterator[Difference]:
    """A string can show that a pattern is wider or narrower, but never that it is only so."""
    gained, lost = witness(patterns, revision, base), witness(patterns, base, revision)
    found: tuple[tuple[Sense, str | None, str], ...] = (
        ("wider", gained, "may now be"),
        ("narrower", lost, "may no longer be"),
    )
    harmful = gained is not None or (lost is not None and base.side.direction == "request")
    if not harmful:
        yield _changed("unknown", "pattern", base, revision)
    for sense, text, verb in found:
        if harmful and text is not None:
            change = _changed(sense, "pattern", base, revision)
            yield replace(change, message=f"{change.message}, so it {verb} {shown(text)}")
