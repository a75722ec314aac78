"""For one value: those that break each of its constraints, and those at each of its limits."""

from collections.abc import Iterator
from typing import Any, Literal

from contract_scoring.judging.shape import Shape
from contract_scoring.probing.samples import MAX_ITEMS, bounds, items, plus, resized, sample, varied

MAX_ENUM_VALUES = 12
OTHER_TEXT = "other text"  # served only where a field is free text, not the key of something
CUT_JSON = b'{"cut": '
_NOT_RULES = ("binary", "password")  # formats that any string has
_NEVER_BROKEN = ("patternProperties", "dependentSchemas", "minContains", "maxContains")

# "disputed" requests are forbidden, but so widely tolerated that only a reference's refusal counts.
Kind = Literal["invalid", "disputed", "valid"]
Option = tuple[Kind, str, list[Any]]  # with a label, and candidates, best first


def constraint_options(shape: Shape, value: Any) -> Iterator[Option]:
    """One with no candidate is a constraint that cannot be probed."""
    if allowed := shape.get("enum"):
        yield "invalid", "enum", [varied(value, n) for n in (1, 7, 1000)] + ["other"]
        for number, option in enumerate(allowed):
            if number == MAX_ENUM_VALUES:
                yield "valid", f"enum, after its first {MAX_ENUM_VALUES} values", []
                break
            if option is not None:
                yield "valid", f"enum {option}", [option]
    elif isinstance(value, bool):
        yield "valid", str(not value).lower(), [not value]
    elif isinstance(value, str):
        yield from _strings(shape, value)
    elif isinstance(value, int | float):
        yield from _numbers(shape, value)
    elif isinstance(value, list):
        yield from _arrays(shape, value)
    elif isinstance(value, dict):
        yield from _objects(shape, value)
    if isinstance(forbidden := shape.get("not"), dict):
        yield "invalid", "not", [sample(shape.of(forbidden))]
    yield from (("invalid", keyword, []) for keyword in _NEVER_BROKEN if shape.get(keyword))


def text_type_options(value: Any, label: str) -> Iterator[Option]:
    """In a URL, a header or a form, all values are text."""
    if type(value) in (int, float, bool):
        yield "invalid", label, ["abc"]
    if type(value) is int:
        yield "disputed", "type (a fraction)", [value + 0.5]


def json_type_options(value: Any) -> Iterator[Option]:
    """The near misses that lenient parsers coerce."""
    if isinstance(value, bool):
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


def _strings(shape: Shape, text: str) -> Iterator[Option]:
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
    if shape.get("format") not in (None, *_NOT_RULES):
        yield "invalid", "format", ["not valid", "?"]


def _numbers(shape: Shape, value: float) -> Iterator[Option]:
    low, high, step = bounds(shape)
    for keyword, limit, outward in (("minimum", low, -step), ("maximum", high, step)):
        if limit is not None:
            yield "invalid", keyword, [plus(limit, outward), plus(limit, outward * 100)]
            yield "valid", f"at {keyword}", [limit]
    if shape.get("multipleOf"):
        yield "invalid", "multipleOf", [plus(value, by) for by in (1, -1, step / 2, -step / 2)]


def _arrays(shape: Shape, value: list[Any]) -> Iterator[Option]:
    for keyword, pick, outward in (("minItems", max, -1), ("maxItems", min, 1)):
        limit = pick(shape.every(keyword), default=None)
        if limit is not None and limit > MAX_ITEMS:
            yield "invalid", keyword, []
        elif limit is not None:
            if limit + outward >= 0:
                yield "invalid", keyword, [items(shape, value, int(limit) + outward)]
            yield "valid", f"at {keyword}", [items(shape, value, int(limit))]
    if shape.get("uniqueItems"):
        some = value or items(shape, [], 1)
        yield "invalid", "uniqueItems", [[*some, some[0]], [*some[:-1], some[0]]]
    if shape.get("contains"):
        yield "invalid", "contains", [[item] for item in value] + [[]]


def _objects(shape: Shape, value: dict[str, Any]) -> Iterator[Option]:
    if False in (*shape.every("additionalProperties"), *shape.every("unevaluatedProperties")):
        yield "invalid", "additionalProperties", [{**value, "undeclaredField": "probe"}]
    if least := shape.get("minProperties"):
        yield "invalid", "minProperties", [dict(list(value.items())[: int(least) - 1])]
    if shape.get("propertyNames"):
        held = sample(shape.field("probe"))
        yield "invalid", "propertyNames", [value | {key: held} for key in ("No good!", "a" * 300)]
    if isinstance(tagged := shape.get("discriminator"), dict) and tagged.get("mapping"):
        name = tagged.get("propertyName", "")
        if not shape.field(name).get("enum"):
            yield "invalid", "discriminator", [value | {name: "other"}]
    if (most := shape.get("maxProperties")) is not None and most > MAX_ITEMS:
        yield "invalid", "maxProperties", []
    elif most is not None:
        names = [*shape.names, *(f"key{number}" for number in range(int(most) + 1))]
        spare = [name for name in names if name not in value][: int(most) + 1 - len(value)]
        yield "invalid", "maxProperties", [value | {n: sample(shape.field(n)) for n in spare}]
    for dependencies in shape.every("dependentRequired"):
        for name, needs in dependencies.items():
            rest = {key: held for key, held in value.items() if key not in needs[:1]}
            yield "invalid", f"dependentRequired {name}", [{name: sample(shape.field(name))} | rest]
