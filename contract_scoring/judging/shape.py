"""What a contract says about one value, and about the values inside it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from contract_scoring.contract import Contract, Direction, Schema, SchemaError
from contract_scoring.judging.values import as_json

_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", float: "number"}
_SELECTING = ("oneOf", "anyOf", "if", "dependentSchemas", "discriminator")


@dataclass(frozen=True)
class Shape:
    contract: Contract
    direction: Direction
    schema: Schema

    @property
    def parts(self) -> tuple[dict[str, Any], ...]:
        flat = self.contract.flatten(self.schema)
        return (flat.keywords, *flat.rest)

    @property
    def types(self) -> list[str]:
        return list(self.get("type", ()))

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for group in self.every("properties") for name in group))

    @property
    def required(self) -> list[str]:
        return list(self.get("required", ()))

    def get(self, keyword: str, default: Any = None) -> Any:
        return next(self.every(keyword), default)

    def every(self, keyword: str) -> Iterator[Any]:
        return (part[keyword] for part in self.parts if keyword in part)

    def accepts(self, value: Any) -> bool:
        return self.contract.accepts(self.schema, self._plain(value), self.direction)

    def errors(self, value: Any) -> list[SchemaError]:
        return self.contract.errors(self.schema, self._plain(value), self.direction)

    def may_be(self, kind: str) -> bool:
        """Whether the schema, or one of its alternatives, names this type."""
        return any(
            kind in one.types or (kind == "object" and not one.types and bool(one.names))
            for one in (self, *(branch for _, branch in self.leaf_branches()))
        )

    def may_hold(self, value: Any) -> bool:
        kinds = ("integer", "number") if type(value) is int else (_TYPES.get(type(value), ""),)
        return any(map(self.may_be, kinds))

    def any_field(self, name: str) -> "Shape":
        """The field as the first alternative that names it has it, before one has been chosen."""
        shapes = (self, *(branch for _, branch in self.leaf_branches()))
        return next((one for one in shapes if name in one.names), self).field(name)

    def field(self, name: str) -> "Shape":
        schemas = []
        for part in self.parts:
            patterns = part.get("patternProperties", {})
            own = [schema for pattern, schema in patterns.items() if _matches(pattern, name)]
            if name in part.get("properties", {}):
                own.append(part["properties"][name])
            schemas += own or [part.get("additionalProperties", True)]
        return self.of(*schemas)

    def item(self, index: int) -> "Shape":
        schemas = []
        for part in self.parts:
            prefix = part.get("prefixItems", [])
            schemas.append(prefix[index] if index < len(prefix) else part.get("items", True))
        return self.of(*schemas)

    def branches(self) -> list["Shape"]:
        """This shape narrowed to each alternative of its `oneOf` and `anyOf`."""
        return [self.of(self.schema, branch) for branch in self._alternatives()]

    def leaf_branches(self) -> Iterator[tuple[str, "Shape"]]:
        """The branches, each followed by those of its own union. They are numbered 1, 1.1, ..."""
        return self._leaf_branches(self._alternatives(), frozenset())

    def fitted(self, value: Any) -> "Shape":
        """This shape with the alternatives, conditions and subtype that the value selects."""
        shape = self
        if not any(key in part for part in self.parts for key in _SELECTING):
            return shape
        while (
            narrower := shape.of(shape.schema, *shape._selected(value))
        ).schema is not shape.schema:
            shape = narrower
        return shape

    def of(self, *schemas: Schema) -> "Shape":
        return Shape(self.contract, self.direction, self.contract.join(*schemas))

    def _plain(self, value: Any) -> Any:
        return as_json(value) if self.direction == "request" else value

    def _alternatives(self) -> list[Schema]:
        return [branch for key in ("oneOf", "anyOf") for of in self.every(key) for branch in of]

    def _leaf_branches(
        self, alternatives: list[Schema], above: frozenset[int]
    ) -> Iterator[tuple[str, "Shape"]]:
        above |= {*map(id, alternatives)}  # a subtype may inherit the union that it is part of
        for number, alternative in enumerate(alternatives, 1):
            branch = self.of(self.schema, alternative)
            yield str(number), branch
            own = [one for one in self.of(alternative)._alternatives() if id(one) not in above]
            for inner, narrower in branch._leaf_branches(own, above):
                yield f"{number}.{inner}", narrower

    def _selected(self, value: Any) -> list[Schema]:
        chosen = [branch for branch in self._alternatives() if self.of(branch).accepts(value)]
        for part in self.parts:
            if "if" in part:
                chosen.append(
                    part.get("then" if self.of(part["if"]).accepts(value) else "else", True)
                )
            if isinstance(value, dict):
                chosen += [s for key, s in part.get("dependentSchemas", {}).items() if key in value]
                chosen.append(self._subtype(part.get("discriminator"), value))
        return chosen

    def _subtype(self, discriminator: Any, value: dict[str, Any]) -> Schema:
        if not isinstance(discriminator, dict):
            return True
        tag = str(value.get(discriminator.get("propertyName", "")))
        name = str(discriminator.get("mapping", {}).get(tag, tag)).rpartition("/")[2]
        schemas: dict[str, Schema] = self.contract.document.get("components", {}).get("schemas", {})
        default = str(discriminator.get("defaultMapping", "")).rpartition("/")[2]
        return schemas.get(name, schemas.get(default, True))


def _matches(pattern: str, name: str) -> bool:
    try:
        return re.search(pattern, name) is not None
    except re.error:  # a dialect that Python lacks; the validator still applies it
        return False
