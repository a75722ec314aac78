"""Where a request or a response departs from what its operation describes."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any, NamedTuple

from contract_scoring.contract import (
    Contract,
    Media,
    Operation,
    Parameter,
    ResponseSpec,
    child,
    media_for,
)
from contract_scoring.contract.operations import PLACEHOLDER, bare_media_type
from contract_scoring.exchange import Exchange, Request, header
from contract_scoring.judging.bodies import file_types, is_file
from contract_scoring.judging.call import (
    Call,
    Place,
    leaves,
    list_header,
    place_name,
    place_of,
    read_call,
    unreadable,
)
from contract_scoring.judging.codings import Undecodable, decoded_body
from contract_scoring.judging.multipart import MULTIPART
from contract_scoring.judging.shape import Shape
from contract_scoring.judging.styles import JSON_STYLE, Style, style_of, typed
from contract_scoring.judging.values import ABSENT, Upload, is_json, parse_json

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
        if unreadable(contract, parameter):
            continue
        place, shape = place_of(parameter), Shape(contract, "request", parameter.schema)
        value = call.at(place)
        if value is not ABSENT:
            found = _parameter_mismatches(shape, parameter, value)
            if parameter.location == "path":  # by position, since its name is not on the wire
                position = PLACEHOLDER.findall(operation.path).index(parameter.name) + 1
                found = [mismatch._replace(location=f"path.{position}") for mismatch in found]
            mismatches += found
        elif parameter.required and parameter.location != "path":
            # An exploded object with no property leaves no trace in the request.
            style = style_of(parameter)
            if not (style == Style() and shape.may_be("object") and shape.accepts({})):
                mismatches.append(
                    _mismatch(place, "required", parameter.pointer, "is required but missing")
                )
    if operation.body is None:
        return mismatches
    pointer = operation.body.pointer
    if call.at(("body",)) is ABSENT:
        if operation.body.required:
            mismatches.append(_mismatch(("body",), "required", pointer, "is required but missing"))
    elif call.media is None:
        said = f"{call.media_type or 'no media type'} is not among those documented"
        mismatches.append(_mismatch(("content-type",), "media-type", pointer, said))
    else:
        mismatches += _sent_body_mismatches(contract, call, call.media)
    return mismatches


def response_mismatches(
    contract: Contract, spec: ResponseSpec, exchange: Exchange
) -> list[Mismatch]:
    mismatches = []
    for name, expected in spec.headers.items():
        lines = [text for key, text in exchange.response.headers if key.lower() == name]
        if lines and not unreadable(contract, expected):
            shape = Shape(contract, "response", expected.schema)
            is_list = shape.may_be("array") or shape.may_be("object")
            text = list_header(lines) if is_list else lines[0]
            value = typed(shape, style_of(expected), name, [text])
            found = _parameter_mismatches(shape, expected, value)
            # A header's date is HTTP's own kind, whatever format its schema names.
            mismatches += [f for f in found if f.rule != "format" or not text.endswith(" GMT")]
        elif not lines and expected.required:
            mismatches.append(
                _mismatch(("header", name), "required", expected.pointer, "is missing")
            )
    if exchange.request.method != "HEAD" and exchange.response.status not in (204, 205, 304):
        mismatches += _body_mismatches(contract, spec, exchange)
    return mismatches


def _parameter_mismatches(shape: Shape, parameter: Parameter, value: Any) -> list[Mismatch]:
    if not isinstance(value, bytes):
        return _schema_mismatches(shape, value, place_of(parameter))
    style = style_of(parameter)
    said = "is not JSON" if style == JSON_STYLE else f"is not in the {style.name} style"
    return [_mismatch(place_of(parameter), "syntax", parameter.pointer, said)]


def _sent_body_mismatches(contract: Contract, call: Call, media: Media) -> list[Mismatch]:
    body, shape = call.at(("body",)), Shape(contract, "request", media.schema)
    is_multipart = bare_media_type(call.media_type) == MULTIPART
    if isinstance(body, bytes):
        if is_json(call.media_type) or is_multipart:
            said = "is not multipart" if is_multipart else "is not JSON"
            return [_mismatch(("body",), "syntax", media.pointer, said)]
        # Of raw bytes, only the size can be judged.
        found = _schema_mismatches(shape, body, ("body",)) if is_file(shape) else []
        return [mismatch for mismatch in found if mismatch.rule in ("minLength", "maxLength")]
    mismatches = _schema_mismatches(shape, body, ("body",))
    for place, value in leaves(body, ("body",)) if is_multipart else ():
        if isinstance(value, Upload) and value.media_type:
            name, sent = str(place[1]), bare_media_type(value.media_type)
            allowed = file_types(shape.any_field(name), media, name)
            if allowed and not any(fnmatchcase(sent, pattern) for pattern in allowed):
                said = f"is {sent}, not {' or '.join(allowed)}"
                mismatches.append(_mismatch(place, "media-type", media.pointer, said))
    if not mismatches and _has_mapping(contract):
        mismatches += _unknown_tags(shape, body, ("body",))
    return mismatches


@lru_cache(maxsize=16)
def _has_mapping(contract: Contract) -> bool:
    """Spares most contracts a walk through every request."""
    return any(
        "discriminator" in place and "mapping" in place for place, _ in leaves(contract.document)
    )


def _unknown_tags(shape: Shape, value: Any, place: Place) -> Iterator[Mismatch]:
    """Only a mapping says for sure which tags there are, and an enum overrules it."""
    if shape.schema is True or not isinstance(value, dict | list) or len(place) > _MAX_DEPTH:
        return
    shape = shape.fitted(value)
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _unknown_tags(shape.item(index), item, (*place, index))
        return
    discriminator = shape.get("discriminator")
    if isinstance(discriminator, dict) and discriminator.get("mapping"):
        name = discriminator.get("propertyName", "")
        tag, schemas = value.get(name), shape.contract.document.get("components", {}).get("schemas")
        known = (*discriminator["mapping"], *(schemas or ()))
        if isinstance(tag, str) and tag not in known and not shape.field(name).get("enum"):
            pointer = shape.contract.pointer_of(discriminator)
            yield _mismatch((*place, name), "discriminator", pointer, f"{tag!r} names no type")
    for name, inner in value.items():
        if isinstance(inner, dict | list):
            yield from _unknown_tags(shape.field(name), inner, (*place, name))


def _body_mismatches(contract: Contract, spec: ResponseSpec, exchange: Exchange) -> list[Mismatch]:
    if not spec.content:
        return []
    media_type = header(exchange.response.headers, "content-type") or ""
    media = media_for(spec.content, media_type)
    if media is None:
        said = f"is {bare_media_type(media_type) or 'missing'}, not {' or '.join(spec.content)}"
        return [_mismatch(("content-type",), "media-type", child(spec.pointer, "content"), said)]
    if not is_json(media_type):
        return []
    try:
        body = decoded_body(exchange.response)
    except Undecodable as error:
        return [_mismatch(("body",), "syntax", media.pointer, str(error))] if error.corrupt else []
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
        for error in shape.errors(value)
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
    names = shape.names
    known = {*names, *shape.required}
    closed = names and not any(key in part for part in shape.parts for key in _OPEN)
    unmatched = shape.branches() and not shape.accepts(value)  # its fields cannot be known
    for name, inner in value.items():
        if closed and not unmatched and name not in known:
            pointer = shape.contract.flatten(shape.schema).pointers.get("properties", "")
            yield _mismatch((*place, name), UNDOCUMENTED_FIELD, pointer, "is not in the contract")
        elif isinstance(inner, dict | list):
            yield from _undocumented(shape.field(name), inner, (*place, name))


def _mismatch(place: Place, rule: str, pointer: str, message: str) -> Mismatch:
    location = place_name(place)
    return Mismatch(location, rule, pointer, f"{location}: {message}")
