"""Differences in the properties of two object schemas."""

from contract_scoring.comparison.differences import Difference, Sense
from contract_scoring.comparison.pairs import Found, pair_of
from contract_scoring.comparison.views import View
from contract_scoring.contract import Schema
from contract_scoring.contract.dialect import ABSENT_FLAG


def _others(view: View) -> Schema | None:
    """The schema of the properties that are not named, if the contract gives one."""
    others: Schema | None = view.keywords.get(
        "additionalProperties", view.keywords.get("unevaluatedProperties")
    )
    return others


def _is_free(view: View) -> bool:
    """Whether a response may hold fields that the schema does not name."""
    return _others(view) is not False and (_others(view) is not None or not view.properties)


def object_differences(base: View, revision: View) -> Found:
    for name in base.properties | revision.properties:
        yield from _property(name, base, revision)
    for name in base.required:
        if name not in revision.required:
            message = f'"{name}" is no longer required'
            yield Difference("wider", f"required {name}", base.flat.required_at[name], message)
    for name in revision.required:
        # A response that gains a field gains it whether or not it is required.
        gained = base.side.direction == "response" and name not in base.properties
        if name not in base.required and not (gained and name in revision.properties):
            sense: Sense = "declared" if gained and not _is_free(base) else "narrower"
            message = f'"{name}" is now required'
            yield Difference(sense, f"required {name}", base.where("required"), message)
    yield from _other_properties(base, revision)
    names: list[Schema] = [view.keywords.get("propertyNames", True) for view in (base, revision)]
    if names != [True, True]:
        yield pair_of(" (names)", base, names[0], revision, names[1])


def _property(name: str, base: View, revision: View) -> Found:
    direction = base.side.direction
    aspect, step = f"property {name}", f".{name}"
    if name in base.properties and name in revision.properties:
        old, new = base.properties[name], revision.properties[name]
        if (name in base.absent) != (name in revision.absent):
            flag, now = ABSENT_FLAG[direction], name in revision.absent
            # A read-only property goes unchecked, and a write-only one must not be sent.
            sense: Sense = "declared"
            if now:
                sense = "wider" if direction == "request" else "narrower"
            message = f'"{name}" is {"now" if now else "no longer"} {flag}'
            yield Difference(sense, f"{flag} {name}", base.side.view(old).where(flag), message)
        elif name not in base.absent:
            yield pair_of(step, base, old, revision, new)
    elif name in revision.properties:
        yield from _added_property(name, base, revision)
    else:
        others, old = _others(revision), base.properties[name]
        where = base.side.contract.pointer_of(old) or base.where("properties")
        closed = others is False and "patternProperties" not in revision.keywords
        sense = "narrower" if closed else "wider"
        if name in base.absent and closed == (direction == "response"):
            return  # forbidden both times, or unchecked both times
        yield Difference(sense, aspect, where, f'the property "{name}" was removed')
        if isinstance(others, dict) and name not in base.absent:
            yield pair_of(step, base, old, revision, others)


def _added_property(name: str, base: View, revision: View) -> Found:
    others, response = _others(base), base.side.direction == "response"
    sense: Sense = "narrower" if response and _is_free(base) else "declared"
    if name in revision.absent:
        if (others is False) == response or (others is None and not response):
            return
        sense = "narrower" if response else "declared"
    where = base.where("additionalProperties" if others is False else "properties")
    yield Difference(sense, f"property {name}", where, f'the property "{name}" was added')
    if isinstance(others, dict) and others and name not in revision.absent:
        yield pair_of(f".{name}", base, others, revision, revision.properties[name])


def _other_properties(base: View, revision: View) -> Found:
    old, new = _others(base), _others(revision)
    aspect = "additionalProperties"
    where, response = base.where(aspect), base.side.direction == "response"
    if (old is False) != (new is False):
        sense: Sense = "wider" if old is False else "narrower"
        verb = "may now" if old is False else "may no longer"
        yield Difference(sense, aspect, where, f"{verb} have other properties")
    elif response and _is_free(revision) and not _is_free(base):
        yield Difference("wider", aspect, where, "may now have undocumented properties")
    elif old is not False and (old is not None or new is not None):
        if response and not _is_free(revision) and _is_free(base):
            yield Difference("narrower", aspect, where, "may no longer have other properties")
        yield pair_of(
            ".*", base, True if old is None else old, revision, True if new is None else new
        )
