"""One contract's schemas, in the forms in which they are compared."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any

from contract_scoring.contract import Contract, Direction, Flat, Schema
from contract_scoring.contract.dialect import ABSENT_FLAG, ASSERTIONS
from contract_scoring.contract.flattening import as_member, value_key
from contract_scoring.contract.grammar import SUBSCHEMAS
from contract_scoring.contract.pointers import Node, child, keys_of, target_of

# What a value other than null can be. "fraction" is a number that is not an integer.
KINDS = ("boolean", "integer", "fraction", "string", "array", "object")
UNIONS = ("oneOf", "anyOf")
MAX_ALTERNATIVES = 300  # matching them takes quadratic time


@dataclass(frozen=True, eq=False)
class View:
    """The values other than null that a schema accepts; null is compared by itself."""

    side: "Side"
    flat: Flat
    pointer: str  # of the definition
    name: str = ""  # of the component, if it is one

    @property
    def keywords(self) -> Node:
        return self.flat.keywords

    def where(self, keyword: str) -> str:
        return self.flat.pointers.get(keyword, self.pointer)

    @cached_property
    def kinds(self) -> frozenset[str]:
        names = self.keywords.get("type", KINDS)
        kinds = {*names, *(("integer", "fraction") if "number" in names else ())}
        if "enum" in self.keywords:
            kinds &= set(map(_kind_of, self.keywords["enum"]))
        return frozenset(kinds & set(KINDS))

    @cached_property
    def union(self) -> str | None:
        return next((keyword for keyword in UNIONS if keyword in self.keywords), None)

    @cached_property
    def schema(self) -> Node:
        return self.keywords | ({"allOf": list(self.flat.rest)} if self.flat.rest else {})

    @cached_property
    def properties(self) -> dict[str, Schema]:
        return dict(self.keywords.get("properties", {}))

    @cached_property
    def absent(self) -> frozenset[str]:
        """The properties that do not travel in this direction."""
        flag, view = ABSENT_FLAG[self.side.direction], self.side.view
        return frozenset(
            name for name, one in self.properties.items() if flag in view(one).keywords
        )

    @cached_property
    def required(self) -> list[str]:
        return [name for name in self.keywords.get("required", ()) if name not in self.absent]

    def accepts(self, value: Any) -> bool:
        return self.side.contract.accepts(self.schema, value, self.side.direction)

    @cached_property
    def values(self) -> dict[str, Any] | None:
        """Every value accepted, where the schema lists them."""
        if "enum" in self.keywords:
            listed = self.keywords["enum"]
        elif self.union and all(one.values is not None for one in self.branches):
            listed = [value for one in self.branches for value in (one.values or {}).values()]
        else:
            return None
        if self.flat.rest or (self.keywords.keys() & ASSERTIONS) - {"type", "enum"}:
            listed = filter(self.accepts, listed)
        return {value_key(value): value for value in listed if _kind_of(value) in self.kinds}

    @cached_property
    def branches(self) -> list["View"]:
        """Each alternative that accepts something, joined with what stands beside the union."""
        assert self.union
        self.side.spend(len(self.keywords[self.union]))
        beside = self._without(self.union, "discriminator")
        alone = not beside.keywords.keys() & SUBSCHEMAS
        merged = (
            replace(one, flat=self.side.merge(one.flat if alone else as_member(one.flat), beside))
            for one in map(self.side.view, self.keywords[self.union])
        )
        return [one for one in merged if one.kinds]

    @cached_property
    def alternatives(self) -> list["View"]:
        """Views that together accept what this one does, or more where it is `exclusive`."""
        if self.union:
            return [
                inner
                for one in self.branches
                for inner in ([one] if one.exclusive or self.exclusive else one.alternatives)
            ]
        names = [name for name in self.keywords.get("type", ()) if name != "null"]
        if len(names) < 2 or {"integer", "number"} <= set(names):
            return [self] if self.kinds else []
        typed = (replace(self.flat, keywords=self.keywords | {"type": [name]}) for name in names)
        return [one for one in (replace(self, flat=flat) for flat in typed) if one.kinds]

    @cached_property
    def exclusive(self) -> bool:
        """Whether this is a `oneOf` that may refuse a value for fitting two branches."""
        return self.union == "oneOf" and (
            len(self.branches) > MAX_ALTERNATIVES
            or not all(_disjoint(*pair) for pair in combinations(self.branches, 2))
        )

    @cached_property
    def traits(self) -> frozenset[str]:
        """Enough of the schema, three levels down, to tell alternatives apart."""
        return frozenset(self._traits("", 3))

    def _traits(self, prefix: str, depth: int) -> list[str]:
        traits = [prefix + kind for kind in self.kinds]
        inner: list[tuple[str, Schema]] = []
        for keyword in sorted(self.keywords.keys() & ASSERTIONS - {"type"}):
            value, shape = self.keywords[keyword], SUBSCHEMAS.get(keyword)
            if shape == "map":
                inner += value.items()
            elif shape:
                inner += [(keyword, one) for one in (value if shape == "list" else [value])]
            else:
                items = value if isinstance(value, list) else [value]
                traits += [f"{prefix}{keyword}={value_key(item)}" for item in items]
        inner += [("allOf", part) for part in self.flat.rest]
        self.side.spend(len(traits) // 50 + 1)
        for step, schema in inner if depth else ():
            below = depth - 1 if len(inner) < 8 else 0
            traits += [prefix + step, *self.side.view(schema)._traits(f"{prefix}{step}/", below)]
        return traits

    def _without(self, *keywords: str) -> Flat:
        kept = {key: value for key, value in self.keywords.items() if key not in keywords}
        return replace(self.flat, keywords=kept)


class TooIntricate(Exception):
    """The comparison has done all the work that it may."""


class Side:
    """A contract seen in one direction. It gives the same view for the same schema."""

    def __init__(self, contract: Contract, direction: Direction, budget: float) -> None:
        self.contract, self.direction = contract, direction
        self.merge = contract.flattener.merge
        self._budget = budget
        self._views: dict[int, View] = {}

    def spend(self, steps: float) -> None:
        self._budget -= steps
        if self._budget < 0:
            raise TooIntricate

    def view(self, schema: Schema) -> View:
        name = ""
        while isinstance(schema, dict) and schema.keys() == {"$ref"}:
            pointer = target_of(schema["$ref"])
            name, schema = pointer.rpartition("/")[2], self.contract.at(pointer)
        if id(schema) not in self._views:  # flatten keeps the schema, so its id stays unique
            self.spend(3 * (1 + (len(schema.get("allOf", ())) if isinstance(schema, dict) else 0)))
            flat, pointer = self.contract.flatten(schema), self.contract.pointer_of(schema)
            self._views[id(schema)] = View(self, flat, pointer, name)
        return self._views[id(schema)]

    def subtypes(self, view: View) -> dict[str, Schema]:
        """What each value of a discriminator selects."""
        parent = view.where("discriminator").rpartition("/")[0]
        subtypes = dict(self._heirs.get(parent, {}))
        for branch in view.keywords[view.union] if view.union else ():
            if isinstance(branch, dict) and "$ref" in branch:
                subtypes[keys_of(target_of(branch["$ref"]))[-1]] = branch
        discriminator = view.keywords["discriminator"]
        default = discriminator.get("defaultMapping")
        mapping = discriminator.get("mapping", {}) | ({"by default": default} if default else {})
        for tag, name in mapping.items():
            pointer = target_of(name) if "/" in name else child("#/components/schemas", name)
            if tag in discriminator.get("mapping", {}):
                subtypes.pop(keys_of(pointer)[-1], None)
            try:
                subtypes[tag] = self.contract.at(pointer)
            except LookupError:
                subtypes[tag] = False
        return subtypes

    @cached_property
    def _heirs(self) -> dict[str, dict[str, Schema]]:
        heirs: dict[str, dict[str, Schema]] = {}
        for name, schema in self.contract.document.get("components", {}).get("schemas", {}).items():
            if pointer := self.contract.flatten(schema).pointers.get("discriminator"):
                parent = pointer.rpartition("/")[0]
                if parent != self.contract.pointer_of(schema):
                    heirs.setdefault(parent, {})[name] = schema
        return heirs


def _kind_of(value: Any) -> str:
    if isinstance(value, float):
        return "integer" if value.is_integer() else "fraction"
    kinds = {bool: "boolean", int: "integer", str: "string", list: "array", dict: "object"}
    return kinds.get(type(value), "null")


def _disjoint(first: View, second: View) -> bool:
    """True only where it is certain that no value fits both."""
    first.side.spend(0.2)
    if _plainly_disjoint(first, second):
        return True
    if first.kinds & second.kinds != {"object"}:
        return False
    view, null = first.side.view, first.side.contract.flattener.accepts_null
    for one, other in ((first, second), (second, first)):
        for name in one.required:
            if name not in other.properties:
                closed = other.keywords.get("additionalProperties") is False
                if closed and "patternProperties" not in other.keywords:
                    return True
            elif name in one.properties and name not in other.absent:
                ours, theirs = one.properties[name], other.properties[name]
                if not (null(ours) and null(theirs)) and _plainly_disjoint(
                    view(ours), view(theirs)
                ):
                    return True
    return False


def _plainly_disjoint(first: View, second: View) -> bool:
    if not first.kinds & second.kinds:
        return True
    ours, theirs = first.keywords.get("enum"), second.keywords.get("enum")
    if ours is None or theirs is None:
        return False
    return not set(map(value_key, ours)) & set(map(value_key, theirs))
