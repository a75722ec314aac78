"""The single changes to a valid value, at any depth and in each alternative of its schema."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from contract_scoring.judging.call import ABSENT, Place, Upload
from contract_scoring.judging.shape import Shape
from contract_scoring.probing.constraints import (
    CUT_JSON,
    Kind,
    Option,
    constraint_options,
    json_type_options,
    text_type_options,
)
from contract_scoring.probing.files import file_options
from contract_scoring.probing.samples import items, sample, writable_names
from contract_scoring.probing.unusual import unusual_options
from contract_scoring.probing.wire import Wire

MAX_DEPTH = 8
MAX_INVENTED_DEPTH = 3  # levels of optional objects that the starting request does not have
MAX_FOREIGN_FIELDS = 6  # of the other alternatives, for each alternative
FOREIGN_FIELD = "of another alternative"
ALL_AT_ONCE = "with another alternative"
_MAP_KEY = "probe"

Grafts = tuple[tuple[Place, Any], ...]


@dataclass(frozen=True)
class Mutation:
    kind: Kind
    place: Place
    label: str
    values: list[Any]  # candidates for `place`, best first; ABSENT removes it
    grafts: Grafts = ()  # valid values to put in first, so `place` exists
    is_text: bool = False  # it is spelt as text, not as JSON
    obstacle: str = ""  # why there is no candidate


@dataclass(frozen=True)
class Position:
    """Where in a request a value is, and what has to be put there first."""

    wire: Wire
    place: Place
    is_text: bool
    grafts: Grafts = ()

    def below(self, step: str | int) -> "Position":
        return replace(self, place=(*self.place, step))

    def holding(self, value: Any) -> "Position":
        return replace(self, grafts=(*self.grafts, (self.place, value)))

    def change(self, kind: Kind, label: str, values: list[Any], obstacle: str = "") -> Mutation:
        return Mutation(kind, self.place, label, values, self.grafts, self.is_text, obstacle)


def mutations(shape: Shape, value: Any, at: Position, *, required: bool) -> Iterator[Mutation]:
    """Every change at or below a position, where the starting request has `value` (or ABSENT)."""
    place = at.place
    if len(place) > MAX_DEPTH or len(at.grafts) > MAX_INVENTED_DEPTH:
        yield at.change("invalid", "", [], "it is nested too deeply")
        return
    if value is not ABSENT and isinstance(place[-1], str) and place[:-1] != ("path",):
        kind: Kind = "invalid" if required else "valid"
        yield at.change(kind, "required" if required else "omitted", [ABSENT])
    if value is ABSENT or value is None:
        value = at.wire.with_files(place, sample(shape, name=_field_name(place)))
        if at.is_text and value == {}:  # most styles cannot spell it
            full = at.wire.with_files(place, sample(shape, full=True))
            yield at.change("valid", "present", [full, *({n: v} for n, v in full.items())])
        else:
            yield at.change("valid", "present", [value])
        at = at.holding(value)
    yield from _within(shape, value, at)
    tried = [value]
    for name, branch in _alternatives(shape, value):
        # A union within a union has been entered already, by way of one of its alternatives.
        if branch.types == ["null"] or any(map(branch.accepts, tried if "." in name else [value])):
            continue
        other = at.wire.with_files(place, _sample_like(branch, value))
        if not branch.accepts(other):
            yield at.change("valid", name, [])
            continue
        tried.append(other)
        yield at.change("valid", name, [other])
        for found in _within(shape, other, at.holding(other)):
            yield replace(found, label=f"{found.label} ({name})".lstrip())


def _alternatives(shape: Shape, value: Any) -> Iterator[tuple[str, Shape]]:
    yield from ((f"alternative {number}", branch) for number, branch in shape.leaf_branches())
    conditions = (part for part in shape.fitted(value).parts if "if" in part)
    for number, part in enumerate(conditions, 1):
        if "then" in part:
            yield f"then {number}", shape.of(shape.schema, part["if"], part["then"])
        if "else" in part and shape.of(part["if"]).accepts(value):
            yield f"else {number}", shape.of(False)  # no value is made to fail a condition


def _sample_like(branch: Shape, value: Any) -> Any:
    """With the fields that it shares with a request that succeeds, whose ids name something."""
    other = sample(branch)
    if not isinstance(other, dict) or not isinstance(value, dict):
        return other
    tags = [one.get("propertyName") for one in branch.every("discriminator")]
    for name in (name for name in list(other) if name in value and name not in tags):
        if branch.accepts(closer := other | {name: value[name]}):
            other = closer
    return other


def _within(union: Shape, value: Any, at: Position) -> Iterator[Mutation]:
    shape = union.fitted(value)
    if at.is_text and at.wire.is_json_text(at.place, value):
        at = replace(at, is_text=False)
        yield at.change("invalid", "syntax", [CUT_JSON])
    for option in _options(union, shape, value, at):
        yield at.change(*option)
    if isinstance(value, dict):
        names = dict.fromkeys([*writable_names(shape), *value])
        if isinstance(shape.get("additionalProperties"), dict) and {*value} <= {*shape.names}:
            names[_MAP_KEY] = None
        for name in names:
            inner, needed = shape.field(name), name in shape.required
            is_described = inner.schema is not True or isinstance(value.get(name), Upload)
            if (is_described or needed) and not inner.get("readOnly"):
                yield from mutations(
                    inner, value.get(name, ABSENT), at.below(name), required=needed
                )
        yield from _mixed(union, shape, value, at)
    elif isinstance(value, list):
        if not value:
            value = at.wire.with_files(at.place, items(shape, [], 1))
            at = at.holding(value)
        for index in range(min(len(value), len(shape.get("prefixItems", ())) + 1)):
            yield from mutations(shape.item(index), value[index], at.below(index), required=True)


def _options(union: Shape, shape: Shape, value: Any, at: Position) -> Iterator[Option]:
    if isinstance(value, Upload):
        yield from file_options(shape, value, at.wire.file_types(at.place))
    else:
        if at.is_text:
            yield from text_type_options(
                value, "type (a word)" if at.place[0] == "body" else "type"
            )
        else:
            yield from json_type_options(value)
            yield ("valid" if union.accepts(None) else "invalid"), "null", [None]
        yield from constraint_options(shape, value)
    yield from unusual_options(shape, value, str(at.place[0]))


def _mixed(union: Shape, shape: Shape, value: dict[str, Any], at: Position) -> Iterator[Mutation]:
    """What only another alternative may have, added to this one."""
    others = [branch for _, branch in union.leaf_branches() if not branch.accepts(value)]
    closers = (*shape.every("additionalProperties"), *shape.every("unevaluatedProperties"))
    if False not in closers and shape.get("discriminator"):
        return  # its tag settles which it is, whatever else it fits
    foreign = {
        name: other.field(name)
        for other in others
        for name in writable_names(other)
        if name not in shape.names and name not in value
    }
    for name, field in list(foreign.items())[:MAX_FOREIGN_FIELDS]:
        held = at.wire.with_files((*at.place, name), sample(field, name=name))
        yield at.below(name).change("invalid", FOREIGN_FIELD, [held])
    if others and False not in closers:
        samples = (at.wire.with_files(at.place, sample(other)) for other in others)
        both = [value | (one | value) for one in samples if isinstance(one, dict)]
        yield at.change("invalid", ALL_AT_ONCE, both)


def _field_name(place: Place) -> str:
    return next(step for step in reversed(place) if isinstance(step, str))
