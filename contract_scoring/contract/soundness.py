"""Faults that show only across a whole contract, and would derail its users later."""

from collections.abc import Iterator
from typing import Any

from contract_scoring.contract.bundling import Bundle
from contract_scoring.contract.grammar import SUBSCHEMAS
from contract_scoring.contract.index import Index
from contract_scoring.contract.limits import MAX_BRANCHES, MAX_CHAIN
from contract_scoring.contract.pointers import Node, child
from contract_scoring.contract.validation import compile_schema

_SAME_VALUE = ("allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas")


def check_schemas(bundle: Bundle, index: Index) -> None:
    patterns: dict[str, str] = {}
    chains = _Chains(bundle, index)
    for pointer, schema in bundle.schemas.items():
        chains.measure(schema, 0)
        if "pattern" in schema:
            patterns.setdefault(schema["pattern"], child(pointer, "pattern"))
        for pattern in schema.get("patternProperties", ()):
            patterns.setdefault(pattern, child(pointer, "patternProperties", pattern))
    for pattern, pointer in patterns.items():
        try:
            compile_schema({"pattern": pattern})
        except ValueError:
            raise bundle.error(
                pointer, f"{pattern!r:.100} is not a regular expression; use ECMAScript's syntax"
            ) from None


class _Chains:
    """Bounds the schemas that apply to one value, so that code may recurse through them."""

    def __init__(self, bundle: Bundle, index: Index) -> None:
        self._bundle, self._index = bundle, index
        self._measured: dict[int, tuple[int, int]] = {}

    def measure(self, schema: Any, depth: int) -> tuple[int, int]:
        """The longest chain from this schema, and the number of routes."""
        if not isinstance(schema, dict):
            return 0, 1
        length, routes = self._measured.get(id(schema), (0, 0))
        if not routes and depth <= MAX_CHAIN:
            inner = [self.measure(member, depth + 1) for member in self._members(schema)]
            length = max((1 + pair[0] for pair in inner), default=0)
            routes = 1 + sum(pair[1] for pair in inner)
            self._measured[id(schema)] = length, routes
        if depth + length > MAX_CHAIN or routes > MAX_BRANCHES:
            raise self._bundle.error(
                self._index.pointer_of(schema),
                f"this schema is defined by itself, or by more than {MAX_CHAIN} levels or "
                f"{MAX_BRANCHES:,} branches of $ref and combinators; a schema may refer to itself "
                "only inside a property or an item",
            )
        return length, routes

    def _members(self, schema: Node) -> Iterator[Any]:
        if "$ref" in schema:
            yield self._index.target(schema["$ref"])
        for keyword in _SAME_VALUE:
            if keyword in schema:
                value, shape = schema[keyword], SUBSCHEMAS[keyword]
                yield from (
                    [value] if shape == "one" else value.values() if shape == "map" else value
                )
