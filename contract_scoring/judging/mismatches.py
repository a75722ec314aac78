"""Where a request or a response departs from what its operation describes."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from contract_scoring.contract import Contract, Operation, ResponseSpec, child, media_for
from contract_scoring.contract.operations import PLACEHOLDER, bare_media_type
from contract_scoring.exchange import Exchange, Request, header
from contract_scoring.judging.call import (
    ABSENT,
    Place,
    is_json,
    is_readable,
    parse_json,
    place_name,
    place_of,
    read_call,
    typed,
)
from contract_scoring.judging.shape import Shape

UNDOCUMENTED_FIELD = "undocumented-field"
_MAX_DEPTH = 64
_OPEN = ("additionalProperties", "unevaluatedProperties", "patternProperties")


class Mismatch(NamedTuple):
    location: str  # such as "body.lines[].sku"; the same in two contracts for the same place
    rule: str
    pointer: str
    message: str


def request_mismatches(
    contract: Contract, operation: Operation, request: Request
) -> list[Mismatch]:
    call = read_call(contract, operation, request)
    mismatches = []
    for parameter in operation.parameters:
        if not is_readable(contract, parameter):
            continue
        place = place_of(parameter)
        value = call.at(place)
        if value is not ABSENT:
            found = _schema_mismatches(Shape(contract, "request", parameter.schema), value, place)
            if parameter.location == "path":  # by position, since its name is not on the wire
                position = PLACEHOLDER.findall(operation.path).index(parameter.name) + 1
                found = [mismatch._replace(location=f"path.{position}") for mismatch in found]
            mismatches += found
        elif parameter.required and parameter.location != "path":
            mismatches.append(
                _mismatch(place, "required", parameter.pointer, "is required but missing")
            )
    if operation.body is None:
        return mismatches
    body, pointer = call.at(("body",)), operation.body.pointer
    media = media_for(operation.body.content, call.media_type)
    if body is ABSENT:
        if operation.body.required:
            mismatches.append(_mismatch(("body",), "required", pointer, "is required but missing"))
    elif media is None:
        said = f"{call.media_type or 'no media type'} is not among those documented"
        mismatches.append(_mismatch(("content-type",), "media-type", pointer, said))
    elif not isinstance(body, bytes):
        mismatches += _schema_mismatches(Shape(contract, "request", media.schema), body, ("body",))
    elif is_json(call.media_type):
        mismatches.append(_mismatch(("body",), "syntax", media.pointer, "is not JSON"))
    return mismatches


def response_mismatches(
    contract: Contract, spec: ResponseSpec, exchange: Exchange
) -> list[Mismatch]:
    mismatches = []
    for name, expected in spec.headers.items():
        text = header(exchange.response.headers, name)
        if text is not None and is_readable(contract, expected):
            # A header's date is HTTP's own kind, whatever format its schema names.
            shape = Shape(contract, "response", expected.schema)
            found = _schema_mismatches(shape, typed(shape, [text]), ("header", name))
            mismatches += [f for f in found if f.rule != "format" or not text.endswith(" GMT")]
        elif text is None and expected.required:
            mismatches.append(
                _mismatch(("header", name), "required", expected.pointer, "is missing")
            )
    if exchange.request.method != "HEAD" and exchange.response.status not in (204, 205, 304):
        mismatches += _body_mismatches(contract, spec, exchange)
    return mismatches


def _body_mismatches(contract: Contract, spec: ResponseSpec, exchange: Exchange) -> list[Mismatch]:
    if not spec.content:
        return []
    body = exchange.response.body
    media_type = header(exchange.response.headers, "content-type") or ""
    media = media_for(spec.content, media_type)
    if media is None:
        said = f"is {bare_media_type(media_type) or 'missing'}, not {' or '.join(spec.content)}"
        return [_mismatch(("content-type",), "media-type", child(spec.pointer, "content"), said)]
    encoding = header(exchange.response.headers, "content-encoding") or "identity"
    if not is_json(media_type) or encoding != "identity":
        return []
    value = parse_json(body)
    if value is ABSENT:
        return [
            _mismatch(("body",), "syntax", media.pointer, "is not JSON" if body else "is empty")
        ]
    shape = Shape(contract, "response", media.schema)
    mismatches = _schema_mismatches(shape, value, ("body",))
    taken = {mismatch.location for mismatch in mismatches}
    return mismatches + [
        f for f in _undocumented(shape, value, ("body",)) if f.location not in taken
    ]


def _schema_mismatches(shape: Shape, value: Any, place: Place) -> list[Mismatch]:
    return [
        _mismatch((*place, *error.path), error.keyword, error.pointer, error.message)
        for error in shape.contract.errors(shape.schema, value, shape.direction)
    ]


def _undocumented(shape: Shape, value: Any, place: Place) -> Iterator[Mismatch]:
    """An object that lists its properties, and is silent on others, promises only those."""
    if shape.schema is True or not isinstance(value, dict | list) or len(place) > _MAX_DEPTH:
        return
    shape = shape.fitted(value)
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _undocumented(shape.item(index), item, (*place, index))
        return
    known = {*shape.names, *shape.required}
    closed = shape.names and not any(key in part for part in shape.parts for key in _OPEN)
    unmatched = shape.branches() and not shape.accepts(value)  # its fields cannot be known
    for name, inner in value.items():
        if closed and not unmatched and name not in known:
            pointer = shape.contract.flatten(shape.schema).pointers.get("properties", "")
            yield _mismatch((*place, name), UNDOCUMENTED_FIELD, pointer, "is not in the contract")
        else:
            yield from _undocumented(shape.field(name), inner, (*place, name))


def _mismatch(place: Place, rule: str, pointer: str, message: str) -> Mismatch:
    location = place_name(place)
    return Mismatch(location, rule, pointer, f"{location}: {message}")
