"""Validates values with jsonschema-rs, against schemas translated for one direction."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import jsonschema_rs

from contract_scoring.contract.dialect import (
    ABSENT_FLAG,
    ASSERTIONS,
    INTEGER_FORMATS,
    Direction,
    own_keywords,
)
from contract_scoring.contract.flattening import Flattener
from contract_scoring.contract.grammar import SUBSCHEMAS
from contract_scoring.contract.index import Index
from contract_scoring.contract.limits import MAX_PATTERN_BYTES
from contract_scoring.contract.patterns import portable_pattern
from contract_scoring.contract.pointers import Node, Schema, child, keys_of, target_of

_SAME_VALUE = ("allOf", "anyOf", "oneOf", "then", "else")
_PLACE, _KEYWORD = "x-place", "x-keyword"  # notes in a translation, to trace an error back
_NOTHING = "false"  # stands for the keyword where the whole schema is `false`
_MESSAGE_LENGTH = 300


class SchemaError(NamedTuple):
    path: tuple[str | int, ...]  # in the value; for a missing or unexpected property, to it
    pointer: str  # in the contract, to the keyword, with every $ref followed
    keyword: str
    message: str


def compile_schema(
    schema: Schema, pattern_bytes: int = MAX_PATTERN_BYTES
) -> jsonschema_rs.Draft202012Validator:
    options = jsonschema_rs.FancyRegexOptions(size_limit=pattern_bytes)
    return jsonschema_rs.Draft202012Validator(
        schema, validate_formats=True, offline=True, pattern_options=options
    )


class Validators:
    """Compiles each schema once for each direction."""

    def __init__(self, index: Index, flattener: Flattener) -> None:
        self._index, self._flattener = index, flattener
        self._compiled: dict[tuple[int, Direction], tuple[Schema, Node, Any]] = {}

    def accepts(self, schema: Schema, value: Any, direction: Direction) -> bool:
        _, validator = self._validator(schema, direction)
        try:
            return bool(validator.is_valid(value))
        except ValueError:
            return False

    def _validator(self, schema: Schema, direction: Direction) -> tuple[Node, Any]:
        key = (id(schema), direction)
        if key not in self._compiled:  # holding the schema keeps its id unique
            translated = _Translation(self._index, self._flattener, direction).of(schema)
            self._compiled[key] = (schema, translated, compile_schema(translated))
        return self._compiled[key][1:]

    def errors(self, schema: Schema, value: Any, direction: Direction) -> list[SchemaError]:
        translated, validator = self._validator(schema, direction)
        try:
            if validator.is_valid(value):
                return []
            found = [
                traced
                for error in validator.iter_errors(value)
                for traced in _trace(error, translated)
            ]
        except ValueError as error:  # half a surrogate pair, or nesting past the library's limit
            pointer = self._index.pointer_of(schema)
            return [SchemaError((), pointer, "type", f"the value is not usable JSON: {error}")]
        return list(dict.fromkeys(found))


def _trace(error: jsonschema_rs.ValidationError, root: Node) -> Iterator[SchemaError]:
    node: Any = root
    place, keyword, renamed = "", "", None
    for step in error.evaluation_path:
        if isinstance(node, dict) and isinstance(node.get(_PLACE), tuple):
            place, renamed, keyword = node[_PLACE][0], node.get(_KEYWORD), str(step)
            if step == "$ref":
                node = root["$defs"][keys_of(node["$ref"])[-1]]
                continue
        if isinstance(node, list):
            node = node[int(step)]
        else:
            node = node.get(str(step)) if isinstance(node, dict) else None
    keyword = renamed or keyword
    path, pointer = tuple(error.instance_path), child(place, keyword)
    details = error.kind.as_dict()
    if keyword in ("required", "dependentRequired"):
        path += (details["property"],)
    if keyword in ("additionalProperties", "unevaluatedProperties") and "unexpected" in details:
        for name in details["unexpected"]:
            yield SchemaError((*path, name), pointer, keyword, f'"{name}" is not allowed')
    elif keyword == _NOTHING:
        yield SchemaError(path, place, keyword, "no value is allowed here")
    elif keyword == "writeOnly":
        yield SchemaError(path, pointer, keyword, "a write-only property is in the response")
    else:
        message = _cause(error)
        if len(message) > _MESSAGE_LENGTH:  # the value comes first, and the cause last
            message = f"{message[: _MESSAGE_LENGTH // 2]} ... {message[-_MESSAGE_LENGTH // 2 :]}"
        yield SchemaError(path, pointer, keyword, message)


def _cause(error: jsonschema_rs.ValidationError) -> str:
    """Of "this or null", as generators write an optional field, says what is wrong with "this"."""
    branches = getattr(error.kind, "context", ())
    others = [b[0] for b in branches if b and b[0].kind.as_dict().get("types") != ["null"]]
    if len(branches) != 2 or len(others) != 1:
        return error.message
    below = ".".join(map(str, others[0].instance_path[len(error.instance_path) :]))
    return f"at {below}, " * bool(below) + _cause(others[0])


class _Translation:
    """A standalone 2020-12 schema. Everything referred to goes into its `$defs`."""

    def __init__(self, index: Index, flattener: Flattener, direction: Direction) -> None:
        self._index, self._flattener, self._direction = index, flattener, direction
        self._names: dict[tuple[str, frozenset[str]], str] = {}
        self._pending: list[tuple[str, frozenset[str]]] = []

    def of(self, schema: Schema) -> Node:
        root = self._translate(schema, self._index.pointer_of(schema), frozenset())
        definitions = {}
        while self._pending:
            reference, absent = key = self._pending.pop()
            target = self._index.target(reference)
            definitions[self._names[key]] = self._translate(target, target_of(reference), absent)
        return root | {"$defs": definitions}

    def _translate(self, schema: Schema, place: str, absent: frozenset[str]) -> Node:
        """`absent` names the properties that need not be there in this direction."""
        place = self._index.pointer_of(schema) or place
        if schema is False:
            return {_PLACE: (place,), _KEYWORD: _NOTHING, "not": {}}
        own = self._checkable(own_keywords(schema, self._index.version))
        absent |= self._absent(schema)
        out: Node = {_PLACE: (place,)}
        for keyword, value in own.items():
            if keyword == "$ref":
                out[keyword] = self._refer(value, absent)
            elif keyword == "required":
                out[keyword] = [name for name in value if name not in absent]
            elif keyword == "dependentRequired":
                out[keyword] = {name: list(dict.fromkeys(value[name])) for name in value}
            elif keyword == "pattern":
                out[keyword] = portable_pattern(value)
            elif keyword in SUBSCHEMAS:
                inherited = absent if keyword in (*_SAME_VALUE, "properties") else frozenset()
                out[keyword] = self._inner(keyword, value, child(place, keyword), inherited)
            elif keyword in ASSERTIONS:
                out[keyword] = value
        if out.get("type") == []:
            out["enum"] = out.pop("type")
        if limit := INTEGER_FORMATS.get(own.get("format", "")):
            span = {_PLACE: (place,), _KEYWORD: "format", "minimum": -limit, "maximum": limit - 1}
            out["allOf"] = [*out.get("allOf", ()), span]
        if any(id(branch) in self._index.lenient for branch in own.get("oneOf", ())):
            union = {_PLACE: (place,), _KEYWORD: "oneOf", "anyOf": out.pop("oneOf")}
            out["allOf"] = [*out.get("allOf", ()), union]
        if own.get("nullable"):
            return {_PLACE: (place,), "if": {"type": "null"}, "else": out}
        return out

    def _checkable(self, own: Node) -> Node:
        """Without unusable patterns, and whatever would refuse more values for lack of them."""
        unusable, lenient = self._index.unusable_patterns, self._index.lenient
        if not unusable:
            return own
        dropped = {keyword for keyword in ("not", "if") if id(own.get(keyword)) in lenient}
        if own.get("pattern") in unusable:
            dropped.add("pattern")
        if id(own.get("contains")) in lenient:
            dropped.add("maxContains")
        if any(id(member) in lenient for member in own.get("allOf", ())):
            dropped.add("unevaluatedProperties")
        named = own.get("patternProperties", {})
        if any(pattern in unusable for pattern in named):
            dropped |= {"additionalProperties", "unevaluatedProperties"}
            own = own | {"patternProperties": {p: named[p] for p in named if p not in unusable}}
        return {keyword: value for keyword, value in own.items() if keyword not in dropped}

    def _inner(self, keyword: str, value: Any, place: str, absent: frozenset[str]) -> Any:
        if SUBSCHEMAS[keyword] == "one":
            return value if isinstance(value, bool) else self._translate(value, place, absent)
        if SUBSCHEMAS[keyword] == "list":
            return [self._translate(one, child(place, n), absent) for n, one in enumerate(value)]
        respell = portable_pattern if keyword == "patternProperties" else str
        return {
            respell(name): self._misplaced(one, child(place, name))
            if name in absent
            else self._translate(one, child(place, name), frozenset())
            for name, one in value.items()
        }

    def _misplaced(self, schema: Schema, place: str) -> Schema:
        """A server may ignore a read-only property, but one that sends a write-only one leaks."""
        if self._direction == "request":
            return True
        flag = self._flattener.flatten(schema).pointers.get("writeOnly", "")
        return {_PLACE: (flag.rpartition("/")[0] or place,), _KEYWORD: "writeOnly", "not": {}}

    def _absent(self, schema: Schema) -> frozenset[str]:
        flatten, flag = self._flattener.flatten, ABSENT_FLAG[self._direction]
        properties = flatten(schema).keywords.get("properties", {})
        return frozenset(name for name, one in properties.items() if flag in flatten(one).keywords)

    def _refer(self, reference: str, absent: frozenset[str]) -> str:
        key = (reference, absent)
        if key not in self._names:
            self._names[key] = f"d{len(self._names)}"
            self._pending.append(key)
        return f"#/$defs/{self._names[key]}"
