"""A contract's response schemas, in the part of OpenAPI 3.0 that Specmatic judges correctly.

A test that Specmatic fails always counts, so it is not shown a keyword that it would hold against
a conforming service. Those keywords are left to the scorer's own judge, which sees every exchange.
"""

from collections import Counter
from typing import Any

from contract_scoring.contract import Contract, Schema

Node = dict[str, Any]

# Not kept: `pattern` (it has another dialect) and `maxLength` (it counts an emoji as two).
_KEPT = {
    "string": ("minLength",),
    "integer": ("minimum", "maximum"),
    "number": ("minimum", "maximum"),
    "array": ("minItems", "maxItems"),
}
# Keywords that declare properties outside `properties`, where Specmatic would call them unknown.
_DECLARING = ("patternProperties", "if", "dependentSchemas", "unevaluatedProperties")
_UNIONS = ("oneOf", "anyOf")
_NESTING = ("properties", "additionalProperties", "items", "required")
_FORMATS = ("date", "date-time", "uuid")
_SCALARS = (["string"], ["integer"], ["number"], ["boolean"])
_ANY_ARRAY: Node = {"type": "array", "items": {}}
# Given `additionalProperties: true`, it infers a type from a list's first item and fails the rest.
_ANY_FIELD: Node = {"$ref": "#/components/schemas/Anything"}
_ANY_OBJECT: Node = {"type": "object", "additionalProperties": _ANY_FIELD}


class SpecmaticSchemas:
    """Translates schemas of one contract, gathering what they refer to in `components`."""

    def __init__(self, contract: Contract) -> None:
        self.components: Node = {"Anything": {}}
        self._contract = contract
        self._names: dict[int, str] = {}
        self._pending: list[tuple[str, Schema]] = []

    def body(self, schema: Schema) -> Node:
        if any(choice.get("type") == "string" for choice in self._choices(schema)):
            return {}  # it takes the quotes around a bare JSON string for part of the value
        translated = self._translate(schema)
        while self._pending:
            name, named = self._pending.pop()
            self.components[name] = self._inline(named)
        return translated

    def header(self, schema: Schema) -> Node:
        """It cannot read a list or an object from a header."""
        scalar = self._contract.flatten(schema).keywords.get("type") in _SCALARS
        return self._inline(schema) if scalar else {"type": "string"}

    def _translate(self, schema: Schema) -> Node:
        """Objects and arrays get a name, since only they can hold themselves."""
        keywords = self._contract.flatten(schema).keywords
        if not keywords.keys() & {*_NESTING, *_UNIONS}:
            return self._inline(schema)
        if id(schema) not in self._names:
            self._names[id(schema)] = f"Schema{len(self._names)}"
            self._pending.append((self._names[id(schema)], schema))
        return {"$ref": f"#/components/schemas/{self._names[id(schema)]}"}

    def _inline(self, schema: Schema) -> Node:
        choices = self._choices(schema)
        if {} in choices or not choices:
            return {}
        values = [choice for choice in choices if choice["type"] != "null"]
        if not values:
            return {}
        if len(values) == 1:
            out = values[0]
        else:
            # It tries one branch at a time, though a value may hold the fields of several, and
            # fails on a union that holds itself. So such containers are left open.
            kinds = Counter(value["type"] for value in values)
            opened = {"array": _ANY_ARRAY} | (
                {"object": _ANY_OBJECT} if kinds["object"] > 1 else {}
            )
            kept = [value for value in values if value["type"] not in opened]
            branches = kept + [opened[kind] for kind in kinds if kind in opened]
            out = {"oneOf": branches} if len(branches) > 1 else branches[0]
        if len(values) < len(choices):
            return (
                out | {"nullable": True} | ({"enum": [*out["enum"], None]} if "enum" in out else {})
            )
        return out

    def _choices(self, schema: Schema) -> list[Node]:
        """One single-typed schema for each kind of value allowed; `{}` where any may be."""
        flat = self._contract.flatten(schema)
        keywords = flat.keywords
        null: list[Node] = [{"type": "null"}] if flat.nullable else []
        branches = [branch for union in _UNIONS for branch in keywords.get(union, ())]
        if branches and not flat.rest and not keywords.keys() & {"type", *_NESTING, *_DECLARING}:
            return [choice for branch in branches for choice in self._choices(branch)] + null
        if "type" not in keywords:
            return [{}]
        elsewhere = bool(branches or flat.rest or keywords.keys() & _DECLARING)
        return [self._typed(name, keywords, elsewhere) for name in keywords["type"]] + null

    def _typed(self, name: str, keywords: Node, declared_elsewhere: bool) -> Node:
        out = {"type": name} | {k: keywords[k] for k in _KEPT.get(name, ()) if k in keywords}
        if name == "object":
            return out | self._object(keywords, declared_elsewhere)
        if name == "array":
            if declared_elsewhere or "prefixItems" in keywords or self._only_lists(keywords):
                return out | _ANY_ARRAY
            return out | {"items": self._translate(keywords.get("items", True))}
        if name == "integer":
            return out | {"type": "number"}  # its integers end at 64 bits
        if name == "string" and keywords.get("format") in _FORMATS:
            out["format"] = keywords["format"]
        words = [value for value in keywords.get("enum", ()) if isinstance(value, str)]
        return {"type": name, "enum": words} if name == "string" and words else out

    def _only_lists(self, keywords: Node) -> bool:
        """Lists within lists without end, which overflow Specmatic's stack."""
        seen = set()
        while "items" in keywords and id(keywords) not in seen:
            seen.add(id(keywords))
            keywords = self._contract.flatten(keywords["items"]).keywords
        return "items" in keywords

    def _object(self, keywords: Node, declared_elsewhere: bool) -> Node:
        declared = keywords.get("properties", {})
        if any(name.endswith("?") for name in declared):
            return _ANY_OBJECT  # that is its own mark for an optional field
        flatten = self._contract.flatten
        absent = {name for name, one in declared.items() if "writeOnly" in flatten(one).keywords}
        required = [name for name in keywords.get("required", ()) if name not in absent]
        properties = {
            name: {} if declared_elsewhere else self._translate(declared.get(name, True))
            for name in [*declared, *required]
        }
        out: Node = {"properties": properties} if properties else {}
        if required:
            out["required"] = required
        extra = keywords.get("additionalProperties", not declared)
        if declared_elsewhere or extra is True:
            out["additionalProperties"] = _ANY_FIELD
        elif extra is not False:
            out["additionalProperties"] = self._translate(extra) or _ANY_FIELD
        return out
