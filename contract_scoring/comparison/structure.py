"""Pairs the schemas inside two schemas, and says what has no partner."""

from contract_scoring.comparison.differences import Difference, Sense, shown
from contract_scoring.comparison.keywords import (
    REPEATABLE,
    constraint_differences,
    default_differences,
    type_differences,
    unknown_differences,
    value_differences,
)
from contract_scoring.comparison.objects import object_differences
from contract_scoring.comparison.pairs import Found, Pair, Trust, pair_of
from contract_scoring.comparison.views import MAX_ALTERNATIVES, TooIntricate, View
from contract_scoring.contract import Schema
from contract_scoring.contract.dialect import UNEVALUATED
from contract_scoring.contract.flattening import value_key
from contract_scoring.contract.pointers import child


def examine(base: View, revision: View, whole: bool) -> Found:
    if whole:
        yield from default_differences(base, revision)
    if base.values is not None or revision.values is not None:
        yield from value_differences(base, revision)
        yield from unknown_differences(base, revision)
    elif base.union or revision.union:
        yield from _alternatives(base, revision)
        yield from _discriminators(base, revision)
    else:
        yield from type_differences(base, revision)
        shared = base.kinds & revision.kinds
        yield from constraint_differences(base, revision)
        if "object" in shared:
            yield from object_differences(base, revision)
            yield from _discriminators(base, revision)
        if "array" in shared:
            yield from _arrays(base, revision)
        if shared:
            yield from _conditions(base, revision)
            yield from unknown_differences(base, revision)


def _alternatives(base: View, revision: View) -> Found:
    old, new = base.alternatives, revision.alternatives
    if len(old) == len(new) == 1:
        yield Pair("", old[0], new[0], whole=False)
        return
    where = base.where(base.union or "type")
    trust = Trust.OVERLAPPING if base.exclusive else Trust.FULL
    partners = _partners(old, new)
    for one in old:
        if one in partners:
            yield Pair("", one, partners[one], trust, whole=False)
        else:
            sense: Sense = "narrower" if not base.exclusive else "unknown"
            yield Difference(sense, f"as {_label(one)}", where, f"may no longer be {_label(one)}")
    for one in new:
        if one not in partners.values():
            yield Difference("wider", f"as {_label(one)}", where, f"may now be {_label(one)}")
    if base.exclusive and not revision.exclusive:
        yield Difference("wider", "oneOf", where, "need no longer fit only one alternative")
    if revision.exclusive and not base.exclusive:
        yield Difference("narrower", "oneOf", where, "must now fit only one alternative")


def _partners(old: list[View], new: list[View]) -> dict[View, View]:
    """Any pairing is sound, since each pair is then compared; the likeliest one reads best."""
    if max(len(old), len(new)) > MAX_ALTERNATIVES:
        if len(old) != len(new):
            raise TooIntricate
        return dict(zip(old, new, strict=True))
    candidates = [
        (_likeness(ours, theirs), -abs(i - j), ours, theirs)
        for i, ours in enumerate(old)
        for j, theirs in enumerate(new)
        if ours.kinds & theirs.kinds
    ]
    partners: dict[View, View] = {}
    taken: set[View] = set()
    for *_, ours, theirs in sorted(candidates, key=lambda one: one[:2], reverse=True):
        if ours not in partners and theirs not in taken:
            partners[ours] = theirs
            taken.add(theirs)
    return partners


def _likeness(ours: View, theirs: View) -> tuple[bool, bool, float]:
    ours.side.spend(0.2)
    share = len(ours.traits & theirs.traits) / len(ours.traits | theirs.traits)
    return share == 1, bool(ours.name) and ours.name == theirs.name, share


def _label(view: View) -> str:
    if view.name:
        return view.name
    if view.values:
        return " or ".join(map(shown, list(view.values.values())[:5]))
    kinds = " or ".join(view.keywords.get("type", ["anything"]))
    return f"{kinds} with {', '.join(view.required[:5])}" if view.required else kinds


def _discriminators(base: View, revision: View) -> Found:
    old, new = (view.keywords.get("discriminator") for view in (base, revision))
    if old is None and new is None:
        return
    names = [one and one["propertyName"] for one in (old, new)]
    where = base.where("discriminator")
    if names[0] != names[1]:
        message = f"discriminator changed from {shown(names[0])} to {shown(names[1])}"
        yield Difference("unknown", "discriminator", where, message)
        return
    ours, theirs = base.side.subtypes(base), revision.side.subtypes(revision)
    for tag in ours | theirs:
        if tag not in ours:
            yield Difference("wider", f"subtype {tag}", where, f"may now be the subtype {tag}")
        elif tag not in theirs:
            message = f"may no longer be the subtype {tag}"
            yield Difference("narrower", f"subtype {tag}", where, message)
        else:
            yield pair_of("", base, ours[tag], revision, theirs[tag])


def _other_items(view: View) -> Schema:
    keyword = "items" if "items" in view.keywords else "unevaluatedItems"
    others: Schema = view.keywords.get(keyword, True)
    return others


def _arrays(base: View, revision: View) -> Found:
    old, new = (view.keywords.get("prefixItems", []) for view in (base, revision))
    old_rest, new_rest = _other_items(base), _other_items(revision)
    for n in range(max(len(old), len(new))):
        ours, theirs = old[n] if n < len(old) else old_rest, new[n] if n < len(new) else new_rest
        yield pair_of(f"[{n}]", base, ours, revision, theirs)
    if old_rest is not True or new_rest is not True:
        yield pair_of("[]", base, old_rest, revision, new_rest)


_OPAQUE = ("not", "if", "then", "else", "contains")
_OPAQUE_MAPS = ("patternProperties", "dependentSchemas")
_OPAQUE_VALUES = ("minContains", "maxContains", "dependentRequired")
_EVALUATING = frozenset({"if", "dependentSchemas", "contains"})


def _conditions(base: View, revision: View) -> Found:
    """Keywords whose direction is not worked out: a difference in them is `unknown`."""
    old, new = base.keywords, revision.keywords

    def unknown(keyword: str) -> Difference:
        return Difference("unknown", keyword, base.where(keyword), f"{keyword} changed")

    for keyword in _OPAQUE:
        if keyword in old and keyword in new:
            step = "[]" if keyword == "contains" else ""
            yield pair_of(step, base, old[keyword], revision, new[keyword], Trust.NONE)
        elif keyword == "not" and (keyword in old or keyword in new):
            sense: Sense = "wider" if keyword in old else "narrower"
            verb = "removed" if keyword in old else "added"
            yield Difference(sense, keyword, base.where(keyword), f'"not" was {verb}')
        elif keyword in old or keyword in new:
            yield unknown(keyword)
    for keyword in _OPAQUE_MAPS:
        ours, theirs = old.get(keyword, {}), new.get(keyword, {})
        if ours.keys() != theirs.keys():
            yield unknown(keyword)
        for key in (key for key in ours if key in theirs):
            if keyword == "patternProperties":
                yield pair_of(f"./{key}/", base, ours[key], revision, theirs[key])
            else:
                yield pair_of("", base, ours[key], revision, theirs[key])
    yield from (
        unknown(keyword)
        for keyword in _OPAQUE_VALUES
        if value_key(old.get(keyword)) != value_key(new.get(keyword))
    )
    if (old.keys() | new.keys()) & _EVALUATING or base.flat.rest or revision.flat.rest:
        yield from (unknown(key) for key in UNEVALUATED if (key in old) != (key in new))
    yield from _leftovers(base, revision)


def _leftovers(base: View, revision: View) -> Found:
    """The parts of `allOf` that did not merge. Each is one more demand on the same value."""
    old, new = (
        [view.side.view(part) for part in view.flat.rest if not part.keys() <= REPEATABLE]
        for view in (base, revision)
    )
    partners = _partners(old, new)
    for ours, theirs in partners.items():
        yield Pair("", ours, theirs, whole=False, at=base.pointer)
    if len(partners) < max(len(old), len(new)):
        yield Difference("unknown", "allOf", child(base.pointer, "allOf"), "allOf changed")
