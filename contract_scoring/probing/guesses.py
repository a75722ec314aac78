"""Requests that may succeed, for an operation that has no example."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any
from urllib.parse import quote

from contract_scoring.contract import Contract, Operation, Parameter
from contract_scoring.contract.operations import PLACEHOLDER
from contract_scoring.credentials import authorise
from contract_scoring.judging.call import (
    ABSENT,
    FORM,
    Call,
    is_json,
    leaves,
    place_of,
    read_call,
    write_call,
)
from contract_scoring.judging.mismatches import request_mismatches
from contract_scoring.judging.shape import Shape
from contract_scoring.probing.resources import Resources
from contract_scoring.probing.samples import sample, written_examples

MAX_IDS = 3
MAX_GUESSES = 12
REFERENCE = re.compile(r"(?i:^|_|-)(?i:id|uuid|ref)s?$|[a-z](Id|ID|Uuid|Ref)s?$")


def guesses(
    contract: Contract, operation: Operation, credentials: Mapping[str, str], known: Resources
) -> list[Call]:
    """Valid requests, the likeliest first. Empty where none can be made, as for a file upload."""
    calls: list[Call] = []
    for path in islice(_paths(contract, operation, known, {}), MAX_IDS):
        values: dict[str, Any] = {"path": path, "query": {}, "header": {}, "cookie": {}}
        for parameter in operation.parameters:
            if parameter.required and parameter.location != "path":
                location, name = map(str, place_of(parameter))
                values[location] |= _parameter(contract, parameter, name)
        for media_type, body in _bodies(contract, operation):
            plain = Call(operation, values, media_type).put(("body",), body)
            for call in _with_known(contract, plain, known):
                request = authorise(write_call(call), contract, operation, credentials)
                call = read_call(contract, operation, request)
                matched = contract.match(request.method, request.target)
                fits = matched and matched[0] is operation
                if (
                    fits
                    and call not in calls
                    and not request_mismatches(contract, operation, request)
                ):
                    calls.append(call)
    return calls[:MAX_GUESSES]


def _paths(
    contract: Contract, operation: Operation, known: Resources, chosen: dict[str, Any]
) -> Iterator[dict[str, Any]]:
    """Fills the path from the left, since each id is looked up under the path before it."""
    pending = (found for found in PLACEHOLDER.finditer(operation.path) if found[1] not in chosen)
    if (found := next(pending, None)) is None:
        yield chosen
        return
    name, before = found[1], operation.path[: found.start()]
    collection = PLACEHOLDER.sub(lambda held: quote(str(chosen[held[1]]), ""), before)
    values = known.ids((operation.base_path + collection).rstrip("/"), name)[:MAX_IDS]
    described = [p for p in operation.parameters if place_of(p) == ("path", name)]
    # An invented id could name someone's record, so it is a last resort.
    values = values or [_parameter(contract, described[0], name)[name] if described else 1]
    for value in values:
        yield from _paths(contract, operation, known, chosen | {name: value})


def _parameter(contract: Contract, parameter: Parameter, name: str) -> dict[str, Any]:
    shape = Shape(contract, "request", parameter.schema)
    value = next(filter(shape.accepts, parameter.examples), ABSENT)
    value = sample(shape) if value is ABSENT else value
    if isinstance(value, dict) and parameter.location == "query" and not parameter.media_type:
        deep = parameter.style == "deepObject"
        return {f"{name}[{key}]" if deep else key: inner for key, inner in value.items()}
    return {name: value}


def _bodies(contract: Contract, operation: Operation) -> Iterator[tuple[str, Any]]:
    content = operation.body.content if operation.body else {}
    for declared in sorted(content, key=lambda media_type: not is_json(media_type)):
        media_type = "application/json" if "*" in declared else declared
        shape = Shape(contract, "request", content[declared].schema)
        if is_json(media_type) or FORM in media_type or media_type == "text/plain":
            for written in (*content[declared].examples, *written_examples(shape))[:2]:
                yield media_type, _without_read_only(shape, written)
            yield media_type, sample(shape)
            yield media_type, sample(shape, full=True)
            break
    if operation.body is None or not operation.body.required:
        yield "", ABSENT


def _without_read_only(shape: Shape, value: Any) -> Any:
    shape = shape.fitted(value)
    if isinstance(value, list):
        return [_without_read_only(shape.item(index), item) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    fields = ((name, shape.field(name)) for name in value)
    return {n: _without_read_only(f, value[n]) for n, f in fields if not f.get("readOnly")}


def _with_known(contract: Contract, call: Call, known: Resources) -> Iterator[Call]:
    """First with ids that exist; then as it was; then with every value that has been seen."""
    fields = [
        (place, next(str(step) for step in reversed(place) if isinstance(step, str)))
        for location in ("query", "body")
        for place, _ in leaves(call.at((location,)), (location,))
        if len(place) > 1
    ]
    for only_references in (True, False):
        filled, used = call, []
        for place, name in fields:
            if only_references and not REFERENCE.search(name):
                continue
            # Two references in one request, such as a transfer's accounts, seldom may be equal.
            for value in sorted(known.values(name)[:MAX_IDS], key=lambda value: value in used):
                other = filled.put(place, value)
                if not request_mismatches(contract, call.operation, write_call(other)):
                    filled = other
                    used.append(value)
                    break
        yield filled
        yield call
