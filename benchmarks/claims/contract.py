"""Loads openapi.yaml and validates values against the keywords that it uses."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

Json = dict[str, Any]

TYPE_NAMES: dict[type, str] = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    bytes: "string",
    list: "array",
    dict: "object",
}


@dataclass(frozen=True)
class Violation:
    field: str
    rule: str


def _inline(node: Any, root: Json) -> Any:
    if isinstance(node, list):
        return [_inline(item, root) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        target = root
        for step in node["$ref"].split("/")[1:]:
            target = target[step]
        return _inline(target, root)
    return {key: _inline(value, root) for key, value in node.items()}


@cache
def paths() -> Json:
    """The contract's paths with references inlined. Shared, so never change it."""
    root = yaml.safe_load(Path(__file__).with_name("openapi.yaml").read_text(encoding="utf-8"))
    result: Json = _inline(root["paths"], root)
    return result


def _is_date(text: str) -> bool:
    if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        return False
    year, month, day = map(int, text.split("-"))
    return 1 <= month <= 12 and 1 <= day <= calendar.monthrange(2000 + year % 400, month)[1]


def _broken_rules(value: Any, schema: Json) -> Iterator[str]:
    if "enum" in schema and value not in schema["enum"]:
        yield "enum"
    if isinstance(value, str):
        # Every pattern in the contract is anchored at both ends.
        if "pattern" in schema and not re.fullmatch(schema["pattern"], value):
            yield "pattern"
        if schema.get("format") == "date" and not _is_date(value):
            yield "format"
        size, low, high = len(value), "minLength", "maxLength"
    elif isinstance(value, list):
        size, low, high = len(value), "minItems", "maxItems"
    elif isinstance(value, dict):
        size, low, high = len(value), "minProperties", "maxProperties"
    elif isinstance(value, int):
        size, low, high = value, "minimum", "maximum"
    else:
        return
    if size < schema.get(low, size):
        yield low
    if size > schema.get(high, size):
        yield high


def validate(value: Any, schema: Json, field: str) -> Iterator[Violation]:
    if "oneOf" in schema:
        tag = schema["discriminator"]["propertyName"]
        for option in schema["oneOf"]:
            if isinstance(value, dict) and value.get(tag) in option["properties"][tag]["enum"]:
                yield from validate(value, option, field)
                return
        yield Violation(field, "oneOf")
        return
    types = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    if TYPE_NAMES[type(value)] not in types:
        yield Violation(field, "not null" if value is None else "type")
        return
    for rule in _broken_rules(value, schema):
        yield Violation(field, rule)
    if isinstance(value, list):
        for item in value:
            yield from validate(item, schema["items"], f"{field}[]")
    elif isinstance(value, dict):
        for name in schema.get("required", ()):
            if name not in value:
                yield Violation(f"{field}.{name}", "required")
        for name, item in value.items():
            if name in schema["properties"]:
                yield from validate(item, schema["properties"][name], f"{field}.{name}")
            else:
                yield Violation(f"{field}.{name}", "additionalProperties")
