"""A schema's effective keywords, with `$ref` and `allOf` merged in."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from contract_scoring.contract.dialect import (
    ASSERTIONS,
    LOWER_BOUNDS,
    UNEVALUATED,
    UPPER_BOUNDS,
    own_keywords,
)
from contract_scoring.contract.index import Index
from contract_scoring.contract.pointers import Node, Schema, child

# Keywords whose meaning depends on their neighbours, so they merge only as a group.
_GROUPS = (
    ("if", "then", "else"),
    ("contains", "minContains", "maxContains"),
    ("prefixItems", "items"),
    ("patternProperties", "additionalProperties", "properties"),
)
_PROPERTY_KEYWORDS = ("properties", "additionalProperties")


@dataclass(frozen=True)
class Flat:
    """Shared between callers, so never to be changed.

    `keywords` is JSON Schema 2020-12: `type` is a list, `const` is an `enum`, exclusive bounds
    are numbers, and `nullable` is "null" in `type` and `enum`. Annotations are kept.
    """

    keywords: Node = field(default_factory=dict)
    pointers: dict[str, str] = field(default_factory=dict)  # keyword -> where it is written
    required_at: dict[str, str] = field(default_factory=dict)  # name -> the `required` naming it
    rest: tuple[Node, ...] = ()  # schemas that also apply but do not merge: a second `pattern`
    nullable: bool = False  # null is allowed even where `oneOf`, `not` or `rest` would refuse it


def value_key(value: Any) -> str:
    """Equal for JSON values that are equal: 1 is 1.0, but is not true."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, list):
        return "[" + ", ".join(map(value_key, value)) + "]"
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)}: {value_key(value[key])}" for key in sorted(value))
        return "{" + ", ".join(pairs) + "}"
    return json.dumps(value, ensure_ascii=False)


class Flattener:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._known: dict[int, tuple[Schema, Flat]] = {}  # holding the schema keeps its id unique
        self._nulls: dict[int, tuple[Schema, bool]] = {}
        self._joined: dict[frozenset[int], Node] = {}
        self._members: dict[int, list[Schema]] = {}

    def flatten(self, schema: Schema) -> Flat:
        if id(schema) not in self._known:
            self._known[id(schema)] = (schema, self._flatten(schema))
        return self._known[id(schema)][1]

    def join(self, *schemas: Schema) -> Schema:
        """One schema for all of these; the same one each time, so that cycles can be noticed."""
        if len(schemas) == 1:
            return schemas[0]
        if any(schema is False for schema in schemas):
            return False
        members = {
            id(member): member
            for schema in schemas
            for member in self._members.get(id(schema), [schema])
            if member is not True
        }
        if len(members) < 2:
            return next(iter(members.values()), True)
        joined = self._joined.setdefault(frozenset(members), {"allOf": list(members.values())})
        self._members[id(joined)] = joined["allOf"]
        return joined

    def _flatten(self, schema: Schema) -> Flat:
        own = own_keywords(schema, self._index.version)
        pointer = self._index.pointer_of(schema)
        members = [self._index.target(own.pop("$ref"))] if "$ref" in own else []
        members += own.pop("allOf", [])
        nullable = own.pop("nullable", False)
        pointers = {keyword: child(pointer, keyword) for keyword in own}
        if "const" in own:
            const = own.pop("const")
            allowed = own.get("enum", [const])
            own["enum"] = [const] if value_key(const) in map(value_key, allowed) else []
            pointers["enum"] = pointers.pop("const")
        required_at = dict.fromkeys(own.get("required", ()), child(pointer, "required"))
        flat = Flat(own, pointers, required_at)
        alone = len(members) == 1 and not own.keys() & ASSERTIONS
        for member in members:
            inner = self.flatten(member)
            flat = self.merge(flat, inner if alone else as_member(inner))
        return _with_null(flat) if nullable else flat

    def accepts_null(self, schema: Schema) -> bool:
        if isinstance(schema, bool):
            return schema
        if id(schema) not in self._nulls:
            self._nulls[id(schema)] = (schema, self._accepts_null(schema))
        return self._nulls[id(schema)][1]

    def _accepts_null(self, schema: Schema) -> bool:
        own, accepts = own_keywords(schema, self._index.version), self.accepts_null
        return "nullable" in own or (
            "null" in own.get("type", ["null"])
            and None in own.get("enum", [None])
            and own.get("const") is None
            and ("$ref" not in own or accepts(self._index.target(own["$ref"])))
            and all(map(accepts, own.get("allOf", ())))
            and any(map(accepts, own.get("anyOf", [True])))
            and sum(map(accepts, own.get("oneOf", [True]))) == 1
            and not ("not" in own and accepts(own["not"]))
            and (
                "if" not in own or accepts(own.get("then" if accepts(own["if"]) else "else", True))
            )
        )

    def merge(self, first: Flat, second: Flat) -> Flat:
        ours, theirs = dict(first.keywords), dict(second.keywords)
        pointers = second.pointers | first.pointers
        rest = {id(schema): schema for schema in first.rest + second.rest}
        left: Node = {}
        for group in _GROUPS:
            special = group[0] in ours or group[0] in theirs or group[0] in ("if", "contains")
            if special and ours.keys() & group and theirs.keys() & group:
                left |= {keyword: theirs.pop(keyword) for keyword in group if keyword in theirs}
        if ours.keys() & _PROPERTY_KEYWORDS and theirs.keys() & _PROPERTY_KEYWORDS:
            self._merge_properties(ours, theirs)
        for keyword, value in theirs.items():
            if keyword not in ours:
                ours[keyword] = value
            elif keyword in ASSERTIONS:
                merged = self._both(keyword, ours[keyword], value)
                if merged is None:
                    left[keyword] = value
                elif merged is not ours[keyword]:
                    ours[keyword] = merged
                    if merged is value or (keyword in ("type", "enum") and merged == value):
                        pointers[keyword] = second.pointers[keyword]
        nullable = (first.nullable or second.nullable) and all(
            flat.nullable or _plainly_allows_null(flat) for flat in (first, second)
        )
        return Flat(
            ours,
            pointers,
            second.required_at | first.required_at,
            (*rest.values(), *([left] if left else [])),
            nullable,
        )

    def _merge_properties(self, ours: Node, theirs: Node) -> None:
        """Each side's `additionalProperties` also governs the names that only the other has."""
        mine, other = ours.get("properties", {}), theirs.pop("properties", {})
        my_extra = ours.get("additionalProperties", True)
        other_extra = theirs.get("additionalProperties", True)
        both = mine | other
        plain = my_extra is True and other_extra is True
        ours["properties"] = both | {
            name: self.join(mine.get(name, my_extra), other.get(name, other_extra))
            for name in (mine.keys() & other.keys() if plain else both)
        }

    def _both(self, keyword: str, ours: Any, theirs: Any) -> Any:
        """The value that demands both, or None where one keyword cannot."""
        if keyword in LOWER_BOUNDS:
            return max(ours, theirs)
        if keyword in UPPER_BOUNDS:
            return min(ours, theirs)
        if keyword == "required":
            return list(dict.fromkeys(ours + theirs))
        if keyword == "type":
            both = [name for name in dict.fromkeys(ours + theirs) if _covers_type(ours, name)]
            return [name for name in both if _covers_type(theirs, name)]
        if keyword == "enum":
            allowed = set(map(value_key, theirs))
            return [value for value in ours if value_key(value) in allowed]
        if keyword in ("items", "additionalProperties", "propertyNames"):
            return self.join(ours, theirs)
        return ours if ours is theirs or value_key(ours) == value_key(theirs) else None


def as_member(flat: Flat) -> Flat:
    """`unevaluated...` sees only its own schema, so it must not be merged with others."""
    if not flat.keywords.keys() & UNEVALUATED:
        return flat
    keywords = {key: value for key, value in flat.keywords.items() if key not in UNEVALUATED}
    return replace(flat, keywords=keywords, rest=(*flat.rest, flat.keywords))


def _covers_type(names: list[str], name: str) -> bool:
    return name in names or (name == "integer" and "number" in names)


def _plainly_allows_null(flat: Flat) -> bool:
    keywords = flat.keywords
    return (
        "null" in keywords.get("type", ["null"])
        and None in keywords.get("enum", [None])
        and not (flat.rest or keywords.keys() & {"anyOf", "oneOf", "not", "if"})
    )


def _with_null(flat: Flat) -> Flat:
    keywords = dict(flat.keywords)
    for keyword, null in (("type", "null"), ("enum", None)):
        if keyword in keywords and null not in keywords[keyword]:
            keywords[keyword] = [*keywords[keyword], null]
    return Flat(keywords, flat.pointers, flat.required_at, flat.rest, nullable=True)
