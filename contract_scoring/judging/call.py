"""A request as typed values: read from the wire, changed in one place, and written back."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from contract_scoring.contract import Contract, Operation, Parameter, media_for
from contract_scoring.contract.operations import PLACEHOLDER, bare_media_type
from contract_scoring.exchange import Request, header
from contract_scoring.judging.shape import Shape

Place = tuple[str | int, ...]  # begins with "path", "query", "header", "cookie" or "body"
FORM = "application/x-www-form-urlencoded"
_SEPARATORS = {"spaceDelimited": " ", "pipeDelimited": "|"}
_NUMBER = re.compile(r"[-+]?\d{1,400}(\.\d+)?([eE][-+]?\d{1,2})?", re.ASCII)


class _Absent(Enum):
    ABSENT = "absent"


ABSENT = _Absent.ABSENT


@dataclass(frozen=True)
class Call:
    """`values` is never changed in place. A body that is not JSON or a form is held as bytes."""

    operation: Operation
    values: dict[str, Any]
    media_type: str = ""

    def at(self, place: Place) -> Any:
        value: Any = self.values
        for step in place:
            value = dict(_members(value)).get(step, ABSENT)
        return value

    def put(self, place: Place, value: Any) -> "Call":
        return replace(self, values=_put(self.values, place, value))


def leaves(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    if isinstance(value, dict | list):
        for step, inner in _members(value):
            yield from leaves(inner, (*place, step))
    else:
        yield place, value


def place_name(place: Place) -> str:
    """Such as `body.lines[].sku`: every item of an array is the same place."""
    return "".join("[]" if isinstance(step, int) else f".{step}" for step in place)[1:]


def place_of(parameter: Parameter) -> Place:
    name = parameter.name.lower() if parameter.location == "header" else parameter.name
    return parameter.location, name


def is_json(media_type: str) -> bool:
    return bare_media_type(media_type).endswith(("/json", "+json"))


def parse_json(data: bytes) -> Any:
    """ABSENT where it is not JSON. NaN and Infinity, which Python would read, are not."""

    def refuse(constant: str) -> None:
        raise ValueError(constant)

    try:
        return json.loads(data, parse_constant=refuse)
    except (ValueError, RecursionError):
        return ABSENT


def is_readable(contract: Contract, parameter: Parameter) -> bool:
    """Objects and the rarer styles are passed on as they are, and not judged."""
    plain = parameter.style in ("form", "simple", *_SEPARATORS) and parameter.media_type is None
    return plain and "object" not in Shape(contract, "request", parameter.schema).types


def typed(shape: Shape, texts: list[str], separator: str | None = ",") -> Any:
    """The reading of a parameter's text that is kindest to whoever wrote it."""
    items = texts if separator is None else [p for text in texts for p in text.split(separator)]
    readings: list[Any] = []
    if "array" not in shape.types or len(shape.types) > 1:
        readings += _readings(texts[-1])
    for branch in (shape, *shape.branches()):
        if "array" in branch.types:
            readings.append([_best(branch.item(n), _readings(t)) for n, t in enumerate(items)])
    return _best(shape, readings)


def read_call(contract: Contract, operation: Operation, request: Request) -> Call:
    path, _, query = request.target.partition("?")
    matched = contract.match(request.method, path)
    cookies = (header(request.headers, "cookie") or "").split(";")
    skipped = ("content-type", "content-length", "cookie")
    pairs = {
        "path": list(matched[1].items()) if matched else [],
        "query": parse_qsl(query, keep_blank_values=True),
        "header": [(k.lower(), v) for k, v in request.headers if k.lower() not in skipped],
        "cookie": [(k.strip(), v) for k, _, v in (c.partition("=") for c in cookies) if k.strip()],
    }
    texts = {location: _grouped(found) for location, found in pairs.items()}
    values: dict[str, Any] = {
        location: {name: found[0] if len(found) == 1 else found for name, found in group.items()}
        for location, group in texts.items()
    }
    for parameter in operation.parameters:
        location, name = map(str, place_of(parameter))
        if name in texts[location] and is_readable(contract, parameter):
            shape = Shape(contract, "request", parameter.schema)
            values[location][name] = typed(shape, texts[location][name], _separator(parameter))
    media_type = header(request.headers, "content-type") or ""
    if request.body:
        values["body"] = _read_body(contract, operation, media_type, request.body)
    return Call(operation, values, media_type)


def write_call(call: Call) -> Request:
    operation = call.operation
    separators = {place_of(parameter): _separator(parameter) for parameter in operation.parameters}

    def pairs(location: str) -> list[tuple[str, str]]:
        held = call.values.get(location, {})
        return [p for k, v in held.items() for p in _pairs(k, v, separators.get((location, k)))]

    segments = dict(pairs("path"))
    path = PLACEHOLDER.sub(lambda found: quote(segments.get(found[1], ""), ","), operation.path)
    target = quote(operation.base_path + path, safe="/%:@!$&'()*+,;=")
    if query := urlencode(pairs("query"), quote_via=quote):
        target += f"?{query}"
    headers = pairs("header")
    if cookies := pairs("cookie"):
        headers.append(("Cookie", "; ".join(f"{name}={text}" for name, text in cookies)))
    body = call.at(("body",))
    if call.media_type:
        headers.append(("Content-Type", call.media_type))
    return Request(operation.method, target, tuple(headers), _write_body(body, call.media_type))


def _members(value: Any) -> Iterable[tuple[Any, Any]]:
    if isinstance(value, dict):
        return value.items()
    return enumerate(value) if isinstance(value, list) else ()


def _put(container: Any, place: Place, value: Any) -> Any:
    step: Any = place[0]
    copy = container.copy()
    if len(place) > 1:
        copy[step] = _put(container[step], place[1:], value)
    elif value is not ABSENT:
        copy[step] = value
    elif isinstance(copy, list) or step in copy:
        del copy[step]
    return copy


def _separator(parameter: Parameter) -> str | None:
    """None where each item of an array is a pair of its own."""
    if parameter.explode and parameter.style != "simple":
        return None
    return _SEPARATORS.get(parameter.style, ",")


def _grouped(pairs: list[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name, text in pairs:
        groups.setdefault(name, []).append(text)
    return groups


def _readings(text: str) -> list[Any]:
    if found := _NUMBER.fullmatch(text):
        return [text, float(text) if found[1] or found[2] else int(text)]
    return [text, text.lower() == "true"] if text.lower() in ("true", "false") else [text]


def _best(shape: Shape, readings: list[Any]) -> Any:
    def badness(reading: Any) -> tuple[bool, bool]:
        errors = shape.contract.errors(shape.schema, reading, shape.direction)
        return bool(errors), any(error.keyword == "type" for error in errors)

    return min(readings, key=badness)


def _read_body(contract: Contract, operation: Operation, media_type: str, body: bytes) -> Any:
    media = media_for(operation.body.content, media_type) if operation.body else None
    if media and bare_media_type(media_type) == FORM:
        shape = Shape(contract, "request", media.schema)
        fields = _grouped(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
        return {name: typed(shape.field(name), texts, None) for name, texts in fields.items()}
    value = parse_json(body) if is_json(media_type) else ABSENT
    return body if value is ABSENT else value


def _write_body(body: Any, media_type: str) -> bytes:
    if body is ABSENT or isinstance(body, bytes):
        return body if isinstance(body, bytes) else b""
    if bare_media_type(media_type) == FORM and isinstance(body, dict):
        return urlencode([p for k, v in body.items() for p in _pairs(k, v, None)]).encode()
    plain = isinstance(body, str) and not is_json(media_type)
    return (body if plain else json.dumps(body)).encode()


def _pairs(name: str, value: Any, separator: str | None) -> list[tuple[str, str]]:
    items = value if isinstance(value, list) else [value]
    texts = [item if isinstance(item, str) else json.dumps(item) for item in items]
    return [(name, text) for text in (texts if separator is None else [separator.join(texts)])]
