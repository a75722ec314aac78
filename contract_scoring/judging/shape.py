"""What a contract says about one value, and about the values inside it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from contract_scoring.contract import Contract, Direction, Schema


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
        return not self.contract.errors(self.schema, value, self.direction)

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

    def fitted(self, value: Any) -> "Shape":
        """This shape with the alternatives, conditions and subtype that the value selects."""
        shape = self
        while (
            narrower := shape.of(shape.schema, *shape._selected(value))
        ).schema is not shape.schema:
            shape = narrower
        return shape

    def of(self, *schemas: Schema) -> "Shape":
        return Shape(self.contract, self.direction, self.contract.join(*schemas))

    def _alternatives(self) -> list[Schema]:
        return [branch for key in ("oneOf", "anyOf") for of in self.every(key) for branch in of]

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
        return schemas.get(name, True)


def _matches(pattern: str, name: str) -> bool:
    try:
        return re.search(pattern, name) is not None
    except re.error:  # a dialect that Python lacks; the validator still applies it
        return False
