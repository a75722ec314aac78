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


class Fault(NamedTuple):
    location: str  # such as "body.lines[].sku"; the same in two contracts for the same place
    rule: str
    pointer: str
    message: str


def request_faults(contract: Contract, operation: Operation, request: Request) -> list[Fault]:
    call = read_call(contract, operation, request)
    faults = []
    for parameter in operation.parameters:
        if not is_readable(contract, parameter):
            continue
        place = place_of(parameter)
        value = call.at(place)
        if value is not ABSENT:
            found = _schema_faults(Shape(contract, "request", parameter.schema), value, place)
            if parameter.location == "path":  # by position, since its name is not on the wire
                position = PLACEHOLDER.findall(operation.path).index(parameter.name) + 1
                found = [fault._replace(location=f"path.{position}") for fault in found]
            faults += found
        elif parameter.required and parameter.location != "path":
            faults.append(_fault(place, "required", parameter.pointer, "is required but missing"))
    if operation.body is None:
        return faults
    body, pointer = call.at(("body",)), operation.body.pointer
    media = media_for(operation.body.content, call.media_type)
    if body is ABSENT:
        if operation.body.required:
            faults.append(_fault(("body",), "required", pointer, "is required but missing"))
    elif media is None:
        said = f"{call.media_type or 'no media type'} is not among those documented"
        faults.append(_fault(("content-type",), "media-type", pointer, said))
    elif not isinstance(body, bytes):
        faults += _schema_faults(Shape(contract, "request", media.schema), body, ("body",))
    elif is_json(call.media_type):
        faults.append(_fault(("body",), "syntax", media.pointer, "is not JSON"))
    return faults


def response_faults(contract: Contract, spec: ResponseSpec, exchange: Exchange) -> list[Fault]:
    faults = []
    for name, expected in spec.headers.items():
        text = header(exchange.response.headers, name)
        if text is not None and is_readable(contract, expected):
            # A header's date is HTTP's own kind, whatever format its schema names.
            shape = Shape(contract, "response", expected.schema)
            found = _schema_faults(shape, typed(shape, [text]), ("header", name))
            faults += [f for f in found if f.rule != "format" or not text.endswith(" GMT")]
        elif text is None and expected.required:
            faults.append(_fault(("header", name), "required", expected.pointer, "is missing"))
    if exchange.request.method != "HEAD" and exchange.response.status not in (204, 205, 304):
        faults += _body_faults(contract, spec, exchange)
    return faults


def _body_faults(contract: Contract, spec: ResponseSpec, exchange: Exchange) -> list[Fault]:
    if not spec.content:
        return []
    body = exchange.response.body
    media_type = header(exchange.response.headers, "content-type") or ""
    media = media_for(spec.content, media_type)
    if media is None:
        said = f"is {bare_media_type(media_type) or 'missing'}, not {' or '.join(spec.content)}"
        return [_fault(("content-type",), "media-type", child(spec.pointer, "content"), said)]
    encoding = header(exchange.response.headers, "content-encoding") or "identity"
    if not is_json(media_type) or encoding != "identity":
        return []
    value = parse_json(body)
    if value is ABSENT:
        return [_fault(("body",), "syntax", media.pointer, "is not JSON" if body else "is empty")]
    shape = Shape(contract, "response", media.schema)
    faults = _schema_faults(shape, value, ("body",))
    taken = {fault.location for fault in faults}
    return faults + [f for f in _undocumented(shape, value, ("body",)) if f.location not in taken]


def _schema_faults(shape: Shape, value: Any, place: Place) -> list[Fault]:
    return [
        _fault((*place, *error.path), error.keyword, error.pointer, error.message)
        for error in shape.contract.errors(shape.schema, value, shape.direction)
    ]


def _undocumented(shape: Shape, value: Any, place: Place) -> Iterator[Fault]:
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
            yield _fault((*place, name), UNDOCUMENTED_FIELD, pointer, "is not in the contract")
        else:
            yield from _undocumented(shape.field(name), inner, (*place, name))


def _fault(place: Place, rule: str, pointer: str, message: str) -> Fault:
    location = place_name(place)
    return Fault(location, rule, pointer, f"{location}: {message}")
