"""The single changes to a valid value that break one constraint, or reach one of its limits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from contract_scoring.judging.call import ABSENT, Place
from contract_scoring.judging.shape import Shape
from contract_scoring.probing.samples import (
    MAX_ITEMS,
    bounds,
    items,
    plus,
    resized,
    sample,
    varied,
    writable_names,
)

MAX_DEPTH = 8
MAX_INVENTED_DEPTH = 3  # levels of optional objects that the starting request does not have
MAX_ENUM_VALUES = 12
OTHER_TEXT = "other text"  # served only where a field is free text, not the key of something

# "disputed" requests are forbidden, but so widely tolerated that only a reference's refusal counts.
Kind = Literal["invalid", "disputed", "valid"]
_Option = tuple[Kind, str, list[Any]]


@dataclass(frozen=True)
class Mutation:
    kind: Kind
    place: Place
    label: str
    values: list[Any]  # candidates for `place`, best first; ABSENT removes it
    grafts: tuple[tuple[Place, Any], ...] = ()  # valid values to put in first, so `place` exists


def mutations(
    shape: Shape,
    value: Any,
    place: Place,
    *,
    required: bool,
    grafts: tuple[tuple[Place, Any], ...] = (),
) -> Iterator[Mutation]:
    """Every change at or below `place`, where the starting request has `value` (or ABSENT)."""
    if len(place) > MAX_DEPTH or len(grafts) > MAX_INVENTED_DEPTH:
        return
    if value is ABSENT or value is None:
        value = sample(shape)
        yield Mutation("valid", place, "present", [value], grafts)
        grafts = (*grafts, (place, value))
    elif place[0] != "path" and isinstance(place[-1], str):
        kind: Kind = "invalid" if required else "valid"
        yield Mutation(kind, place, "required" if required else "omitted", [ABSENT], grafts)
    yield from _within(shape.fitted(value), value, place, grafts, "")
    for number, branch in enumerate(shape.branches(), 1):
        if branch.types == ["null"] or branch.accepts(value):
            continue
        if branch.accepts(other := sample(branch)):
            yield Mutation("valid", place, f"alternative {number}", [other], grafts)
            inner = (*grafts, (place, other))
            yield from _within(shape.fitted(other), other, place, inner, f" (alternative {number})")


def _within(
    shape: Shape, value: Any, place: Place, grafts: tuple[tuple[Place, Any], ...], suffix: str
) -> Iterator[Mutation]:
    for kind, label, values in _options(shape, value, is_text=place[0] != "body"):
        yield Mutation(kind, place, label + suffix, values, grafts)
    below: list[Iterator[Mutation]] = []
    if isinstance(value, dict):
        for name in dict.fromkeys([*writable_names(shape), *value]):
            inner, needed = shape.field(name), name in shape.required
            if (inner.schema is not True or needed) and not inner.get("readOnly"):
                at, held = (*place, name), value.get(name, ABSENT)
                below.append(mutations(inner, held, at, required=needed, grafts=grafts))
    elif isinstance(value, list):
        if not value:
            value = items(shape, [], 1)
            grafts = (*grafts, (place, value))
        for index in range(min(len(value), len(shape.get("prefixItems", ())) + 1)):
            at = (*place, index)
            below.append(
                mutations(shape.item(index), value[index], at, required=True, grafts=grafts)
            )
    for group in below:
        for found in group:
            yield replace(found, label=found.label + suffix)


def _options(shape: Shape, value: Any, *, is_text: bool) -> Iterator[_Option]:
    yield from _types(value, is_text)
    if not is_text:
        yield ("valid" if shape.accepts(None) else "invalid"), "null", [None]
    allowed = shape.get("enum")
    if allowed:
        yield "invalid", "enum", [varied(value, n) for n in (1, 7, 1000)] + ["other"]
        for option in allowed[:MAX_ENUM_VALUES]:
            yield "valid", f"enum {option}", [option]
    elif isinstance(value, str):
        yield from _strings(shape, value)
    elif type(value) in (int, float):
        yield from _numbers(shape, value)
    elif isinstance(value, list):
        yield from _arrays(shape, value)
    elif isinstance(value, dict):
        yield from _objects(shape, value)
    if isinstance(forbidden := shape.get("not"), dict):
        yield "invalid", "not", [sample(shape.of(forbidden))]


def _types(value: Any, is_text: bool) -> Iterator[_Option]:
    """The near misses that lenient parsers coerce. In a URL or a header, all values are text."""
    if is_text:
        if type(value) in (int, float, bool):
            yield "invalid", "type", ["abc"]
        if type(value) is int:
            yield "disputed", "type (a fraction)", [value + 0.5]
    elif isinstance(value, bool):
        yield "invalid", "type (a string)", [str(value).lower()]
        yield "invalid", "type (a number)", [int(value)]
    elif isinstance(value, int | float):
        yield "invalid", "type (a numeric string)", [str(value)]
        yield "invalid", "type (a word)", ["abc"]
        yield "invalid", "type (a boolean)", [True]
        yield "invalid", "type (a fraction)", [value + 0.5, value - 0.5]
    elif isinstance(value, str):
        digits = value.isascii() and value.isdigit() and len(value) < 16
        yield "invalid", "type (a number)", [int(value) if digits else 12345]
    elif isinstance(value, list):
        yield "invalid", "type (not an array)", [*value[:1], "abc"]
    else:
        yield "invalid", "type (an array)", [[]]


def _strings(shape: Shape, text: str) -> Iterator[_Option]:
    for keyword, pick, outward in (("minLength", max, -1), ("maxLength", min, 1)):
        limit = pick(shape.every(keyword), default=None)
        if limit is not None:
            yield "invalid", keyword, list(resized(text, int(limit) + outward))
            if outward > 0 and not shape.get("pattern") and not shape.get("format"):
                yield "valid", OTHER_TEXT, [varied(text, 7919)]
            yield "valid", f"at {keyword}", list(resized(text, int(limit)))
    if shape.get("pattern"):
        spoilt = [text[:-1] + "!", "!" + text[1:], text.swapcase(), "!" * len(text), "a", "1", ""]
        yield "invalid", "pattern", spoilt
        yield "invalid", "pattern (a longer match)", [text + "!"]
    if shape.get("format"):
        yield "invalid", "format", ["not valid", "?"]


def _numbers(shape: Shape, value: float) -> Iterator[_Option]:
    low, high, step = bounds(shape)
    for keyword, limit, outward in (("minimum", low, -step), ("maximum", high, step)):
        if limit is not None:
            yield "invalid", keyword, [plus(limit, outward), plus(limit, outward * 100)]
            yield "valid", f"at {keyword}", [limit]
    if shape.get("multipleOf"):
        yield "invalid", "multipleOf", [plus(value, by) for by in (1, -1, step / 2, -step / 2)]


def _arrays(shape: Shape, value: list[Any]) -> Iterator[_Option]:
    for keyword, pick, outward in (("minItems", max, -1), ("maxItems", min, 1)):
        limit = pick(shape.every(keyword), default=None)
        if limit is not None and limit <= MAX_ITEMS:
            if limit + outward >= 0:
                yield "invalid", keyword, [items(shape, value, int(limit) + outward)]
            yield "valid", f"at {keyword}", [items(shape, value, int(limit))]
    if shape.get("uniqueItems"):
        some = value or items(shape, [], 1)
        yield "invalid", "uniqueItems", [[*some, some[0]], [*some[:-1], some[0]]]
    if shape.get("contains"):
        yield "invalid", "contains", [[item] for item in value] + [[]]


def _objects(shape: Shape, value: dict[str, Any]) -> Iterator[_Option]:
    if False in (*shape.every("additionalProperties"), *shape.every("unevaluatedProperties")):
        yield "invalid", "additionalProperties", [{**value, "undeclaredField": "probe"}]
    if least := shape.get("minProperties"):
        yield "invalid", "minProperties", [dict(list(value.items())[: int(least) - 1])]
    if (most := shape.get("maxProperties")) is not None and most <= MAX_ITEMS:
        names = [*shape.names, *(f"key{number}" for number in range(int(most) + 1))]
        spare = [name for name in names if name not in value][: int(most) + 1 - len(value)]
        yield "invalid", "maxProperties", [value | {n: sample(shape.field(n)) for n in spare}]
    for dependencies in shape.every("dependentRequired"):
        for name, needs in dependencies.items():
            rest = {key: held for key, held in value.items() if key not in needs[:1]}
            yield "invalid", f"dependentRequired {name}", [{name: sample(shape.field(name))} | rest]
