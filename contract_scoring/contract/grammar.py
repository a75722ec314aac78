"""The shape of an OpenAPI document, as far as meaning depends on it.

Where a part may be a `$ref`, and what type each field must have. Wording (`info`, a missing
`description`) is not checked, since real contracts are often untidy there.
"""

import re
from collections.abc import Callable, Collection, Iterator
from difflib import get_close_matches
from typing import Any, Literal

from contract_scoring.contract.pointers import Node

Shape = Literal["one", "list", "map"]
Parts = dict[str, dict[str, tuple[Shape, str]]]
Flaws = Iterator[tuple[str | None, str]]  # each a field and a message

METHODS = ("get", "head", "options", "trace", "post", "put", "patch", "delete", "query")
TYPES = ("null", "boolean", "integer", "number", "string", "array", "object")
SUBSCHEMAS: dict[str, Shape] = {
    "properties": "map",
    "patternProperties": "map",
    "dependentSchemas": "map",
    "allOf": "list",
    "anyOf": "list",
    "oneOf": "list",
    "prefixItems": "list",
    "items": "one",
    "contains": "one",
    "additionalProperties": "one",
    "propertyNames": "one",
    "unevaluatedItems": "one",
    "unevaluatedProperties": "one",
    "not": "one",
    "if": "one",
    "then": "one",
    "else": "one",
}

_VALUE: dict[str, tuple[Shape, str]] = {"schema": ("one", "schema"), "examples": ("map", "example")}
# The kinds that `components` can hold, with their section there.
SECTIONS = {
    "schema": "schemas",
    "response": "responses",
    "parameter": "parameters",
    "example": "examples",
    "request body": "requestBodies",
    "header": "headers",
    "security scheme": "securitySchemes",
    "link": "links",
    "callback": "callbacks",
    "path item": "pathItems",
}
# kind -> field -> what it holds. "*" is every field that is not an extension.
PARTS: Parts = {
    "contract": {
        "servers": ("list", "server"),
        "security": ("list", "security requirement"),
        "paths": ("one", "paths object"),
        "webhooks": ("map", "path item"),
        "components": ("one", "components object"),
    },
    "components object": {section: ("map", kind) for kind, section in SECTIONS.items()}
    | {"mediaTypes": ("map", "media type")},
    "paths object": {"*": ("one", "path item")},
    "callback": {"*": ("one", "path item")},
    "path item": {
        "parameters": ("list", "parameter"),
        "servers": ("list", "server"),
        "additionalOperations": ("map", "operation"),
        **dict.fromkeys(METHODS, ("one", "operation")),
    },
    "operation": {
        "parameters": ("list", "parameter"),
        "requestBody": ("one", "request body"),
        "responses": ("one", "responses object"),
        "callbacks": ("map", "callback"),
        "security": ("list", "security requirement"),
        "servers": ("list", "server"),
    },
    "responses object": {"*": ("one", "response")},
    "response": {
        "content": ("map", "media type"),
        "headers": ("map", "header"),
        "links": ("map", "link"),
    },
    "request body": {"content": ("map", "media type")},
    "parameter": _VALUE | {"content": ("map", "media type")},
    "header": _VALUE | {"content": ("map", "media type")},
    "media type": _VALUE | {"encoding": ("map", "encoding"), "itemSchema": ("one", "schema")},
    "encoding": {"headers": ("map", "header")},
    "server": {"variables": ("map", "server variable")},
    "schema": {name: (shape, "schema") for name, shape in SUBSCHEMAS.items()}
    | {"$defs": ("map", "schema"), "definitions": ("map", "schema")},
}


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _is_names(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(name, str) for name in value)


def _is_types(value: Any) -> bool:
    names = value if isinstance(value, list) and value else [value]
    return all(name is None or name in TYPES for name in names)  # an unquoted null means "null"


def _is_discriminator(value: Any) -> bool:
    mapping = value.get("mapping", {}) if isinstance(value, dict) else None
    return isinstance(mapping, dict) and _is_names(
        [value.get("propertyName"), value.get("defaultMapping", ""), *mapping.values()]
    )


_Rule = tuple[Callable[[Any], bool], str]
_TEXT: _Rule = (lambda value: isinstance(value, str), "text")
_FLAG: _Rule = (lambda value: isinstance(value, bool), "true or false")
_NUMBER: _Rule = (is_number, "a number")
_BOUND: _Rule = (lambda value: isinstance(value, int | float), "a number, or true or false")
_COUNT: _Rule = (
    lambda value: is_number(value) and value >= 0 and value == int(value),
    "a whole number, 0 or more",
)
_PLACES = ("query", "header", "path", "cookie", "querystring")
_RULES: dict[str, dict[str, _Rule]] = {
    "schema": {
        "type": (_is_types, "one of " + ", ".join(TYPES)),
        "enum": (lambda value: isinstance(value, list), "a list"),
        # `required: true` on a property is a common slip, and means nothing.
        "required": (lambda value: isinstance(value, bool) or _is_names(value), "a list of names"),
        "multipleOf": (lambda value: is_number(value) and value > 0, "a number above 0"),
        "dependentRequired": (
            lambda value: isinstance(value, dict) and all(map(_is_names, value.values())),
            "a mapping to lists of names",
        ),
        "discriminator": (_is_discriminator, "a mapping with a propertyName"),
        "pattern": _TEXT,
        "format": _TEXT,
    }
    | dict.fromkeys(("minimum", "maximum"), _NUMBER)
    | dict.fromkeys(("exclusiveMinimum", "exclusiveMaximum"), _BOUND)
    | dict.fromkeys(("nullable", "readOnly", "writeOnly", "uniqueItems"), _FLAG)
    | {
        end + what: _COUNT
        for end in ("min", "max")
        for what in ("Length", "Items", "Properties", "Contains")
    },
    "parameter": {
        "name": _TEXT,
        "in": (lambda value: value in _PLACES, "one of " + ", ".join(_PLACES)),
        "required": _FLAG,
        "explode": _FLAG,
        "style": _TEXT,
    },
    "header": {"required": _FLAG, "explode": _FLAG, "style": _TEXT},
    "encoding": {"contentType": _TEXT, "explode": _FLAG, "style": _TEXT},
    "request body": {"required": _FLAG},
    "server": {"url": _TEXT},
    "security scheme": dict.fromkeys(("type", "scheme", "name", "in"), _TEXT),
}
_NEEDED = {"parameter": ("name", "in"), "security scheme": ("type",), "server": ("url",)}
# A misspelt key in one of these would silently drop a check. Other unknown keys are harmless.
_FIELDS = {kind: tuple(PARTS[kind]) for kind in ("contract", "path item", "operation", "response")}
_STATUS = re.compile(r"[1-5]([0-9][0-9]|XX|xx)|default")


def flaws(kind: str, node: Node) -> Flaws:
    """What is wrong with one part, leaving aside the parts inside it."""
    for name in _NEEDED.get(kind, ()):
        if name not in node and "$ref" not in node:
            yield None, f'this {kind} has no "{name}"; add it'
    rules = _RULES.get(kind, {})
    for name, value in node.items():
        if name in rules and not rules[name][0](value):
            yield name, f'"{name}" is {value!r:.60}; make it {rules[name][1]}'
        if name.startswith("x-") or name == "$ref":
            continue
        if kind == "paths object" and not name.startswith("/"):
            yield name, f'the path "{name}" must begin with a slash; write "/{name}"'
        elif kind == "responses object" and not _STATUS.fullmatch(name):
            yield name, f'"{name}" is not a status; write one such as 200, 4XX or default'
        elif kind == "security requirement" and not (value is None or _is_names(value)):
            yield name, f'"{name}" must hold a list of scopes; write "{name}: []" for none'
        elif kind == "schema" and name in ("$dynamicRef", "$recursiveRef"):
            yield name, f"{name} is not read; use $ref"
        elif kind in _FIELDS:
            yield from misspelling(name, _FIELDS[kind])


def misspelling(name: str, fields: Collection[str]) -> Flaws:
    if name not in fields and not name.startswith("x-"):
        for near in get_close_matches(name.lower()[:40], fields, n=1, cutoff=0.8):
            yield name, f'unknown key "{name}"; did you mean "{near}"?'


def subtype_references(schema: Node) -> list[tuple[Node, tuple[str, ...]]]:
    """Where a discriminator holds a reference, not a name: the mapping, and the keys to it."""
    discriminator = schema.get("discriminator", {})
    mapping = discriminator.get("mapping", {})
    places: list[tuple[Node, tuple[str, ...]]] = [(discriminator, ("defaultMapping",))]
    places += [(mapping, ("mapping", name)) for name in mapping]
    return [
        (holder, ("discriminator", *keys))
        for holder, keys in places
        if re.search(r"[#/]|\.(ya?ml|json)$", holder.get(keys[-1], ""))
    ]
