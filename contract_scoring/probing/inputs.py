"""The changes to each input of an operation: its parameters, and its body in each media type."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from contract_scoring.contract import Contract, Media
from contract_scoring.judging.bodies import has_fields, is_file
from contract_scoring.judging.call import (
    ABSENT,
    Call,
    Upload,
    is_json,
    place_of,
    unreadable,
    write_call,
)
from contract_scoring.judging.mismatches import request_mismatches
from contract_scoring.judging.shape import Shape
from contract_scoring.probing.mutations import Mutation, Position, mutations
from contract_scoring.probing.sample_bodies import sample_bodies, sendable_type
from contract_scoring.probing.wire import Wire

MAX_MUTATIONS = 20_000  # of one request
OTHER_MEDIA_TYPE = "as "
_BODY = ("body",)


def input_mutations(contract: Contract, bases: Sequence[Call]) -> Iterator[tuple[Call, Mutation]]:
    """Each with the request that it changes."""
    for base in bases:
        wire = Wire(contract, base)
        found = (one for group in (_of_parameters(wire), _of_body(wire)) for one in group)
        yield from ((base, one) for one in islice(found, MAX_MUTATIONS))
        if next(found, None):
            yield base, Mutation("invalid", (), "", [], obstacle="it has too many constraints")
    body = bases[0].operation.body
    for declared, media in body.content.items() if body else ():
        if media is not bases[0].media:
            yield from _of_other_media_type(contract, bases, declared, media)


def _of_parameters(wire: Wire) -> Iterator[Mutation]:
    for parameter in wire.call.operation.parameters:
        place = place_of(parameter)
        at, value = Position(wire, place, is_text=True), wire.call.at(place)
        if why := unreadable(wire.contract, parameter):
            yield at.change("invalid", "", [], why)
        elif parameter.location != "path" or value is not ABSENT:
            shape = Shape(wire.contract, "request", parameter.schema)
            yield from mutations(shape, value, at, required=parameter.required)


def _of_body(wire: Wire) -> Iterator[Mutation]:
    call, shape = wire.call, wire.body
    if call.operation.body is None or call.media is None:
        return
    value, required = call.at(_BODY), call.operation.body.required
    at = Position(wire, _BODY, is_text=not is_json(call.media_type))
    if isinstance(value, bytes) and is_file(shape):
        value = Upload("", call.media_type, value)
    is_read = is_json(call.media_type) or has_fields(call.media_type)
    if is_read or not (value is ABSENT or isinstance(value, bytes)):
        yield from mutations(shape, value, at, required=required)
        return
    if required:
        yield at.change("invalid", "required", [ABSENT])
    if shape.schema is not True:
        yield at.change("invalid", "", [], f"{call.media_type} is not read")


def _of_other_media_type(
    contract: Contract, bases: Sequence[Call], declared: str, media: Media
) -> Iterator[tuple[Call, Mutation]]:
    label, first = OTHER_MEDIA_TYPE + declared, bases[0]
    base = _sent_as(contract, bases, declared, media)
    if base is None:
        yield first, Mutation("valid", _BODY, label, [])
        return
    yield base, Mutation("valid", _BODY, label, [base.at(_BODY)])
    is_same = first.media is not None and first.media.schema == media.schema
    if is_same and is_json(base.media_type) and is_json(first.media_type):
        return  # one parser and one schema
    for found in islice(_of_body(Wire(contract, base)), MAX_MUTATIONS):
        if found.place != _BODY or found.values != [ABSENT]:
            yield base, replace(found, label=f"{found.label} ({label})".lstrip())


def _sent_as(contract: Contract, bases: Sequence[Call], declared: str, media: Media) -> Call | None:
    """An example in that media type; else the same values, whose ids name something; else any."""
    if example := next((base for base in bases if base.media is media), None):
        return example
    media_type = sendable_type(declared, Shape(contract, "request", media.schema))
    empty = replace(bases[0], media_type=media_type, packing={})
    wire, held = Wire(contract, empty), empty.at(_BODY)
    bodies = list(sample_bodies(contract, media_type, media))
    if isinstance(held, dict) and (is_json(media_type) or has_fields(media_type)):
        shared = {
            name: value
            for name, value in held.items()
            if wire.body.any_field(name).schema is not True and value is not None
            if not _has_file(value)
        }
        bodies[:0] = [wire.with_files(_BODY, b | shared) for b in bodies if isinstance(b, dict)]
    for call in (empty.put(_BODY, body) for body in bodies):
        request = write_call(call)
        is_sent = call.media is media and request.body
        if is_sent and not request_mismatches(contract, call.operation, request):
            return call
    return None


def _has_file(value: object) -> bool:
    return any(isinstance(one, Upload) for one in (value if isinstance(value, list) else [value]))
