"""Requests that may succeed, for an operation that has no example."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any
from urllib.parse import quote

from contract_scoring.contract import Contract, Operation, Parameter, media_for
from contract_scoring.contract.operations import PLACEHOLDER
from contract_scoring.credentials import authorise
from contract_scoring.exchange import Request
from contract_scoring.judging.bodies import has_fields
from contract_scoring.judging.call import (
    ABSENT,
    Call,
    Upload,
    is_json,
    leaves,
    place_of,
    read_call,
    write_call,
)
from contract_scoring.judging.mismatches import request_mismatches
from contract_scoring.judging.shape import Shape
from contract_scoring.probing.resources import Resources
from contract_scoring.probing.sample_bodies import sample_bodies, sendable_type
from contract_scoring.probing.samples import sample

MAX_IDS = 3
MAX_GUESSES = 12
_QUOTED = re.compile(r"""['"`]([\w-]{2,30})['"`]""")
REFERENCE = re.compile(r"(?i:^|_|-)(?i:id|uuid|ref)s?$|[a-z](Id|ID|Uuid|Ref)s?$")


def guesses(
    contract: Contract, operation: Operation, credentials: Mapping[str, str], known: Resources
) -> list[Call]:
    """Valid requests, the likeliest first. Empty where none can be made."""
    calls: list[Call] = []
    for call, request in _attempts(contract, operation, credentials, known):
        if call not in calls and not request_mismatches(contract, operation, request):
            calls.append(call)
    bolder = (
        other
        for call in calls[:MAX_GUESSES]
        for other in _other_bodies(contract, call)
        if other not in calls and not request_mismatches(contract, operation, write_call(other))
    )
    return [*calls[:MAX_GUESSES], *islice(bolder, MAX_GUESSES)]


def _other_bodies(contract: Contract, call: Call) -> Iterator[Call]:
    """Without the objects in it, or with a value that only a field's description offers."""
    body, content = call.at(("body",)), call.operation.body.content if call.operation.body else {}
    media = media_for(content, call.media_type)
    if not isinstance(body, dict) or media is None:
        return
    yield call.put(("body",), {k: v for k, v in body.items() if not isinstance(v, dict)})
    shape = Shape(contract, "request", media.schema)
    for name in (name for name, value in body.items() if isinstance(value, str)):
        for word in _QUOTED.findall(str(shape.field(name).get("description", ""))):
            yield call.put(("body", name), word)


def rough_guess(
    contract: Contract, operation: Operation, credentials: Mapping[str, str], known: Resources
) -> Call | None:
    """A request that reaches the operation, valid or not: enough to try its credentials."""
    return next((call for call, _ in _attempts(contract, operation, credentials, known)), None)


def _attempts(
    contract: Contract, operation: Operation, credentials: Mapping[str, str], known: Resources
) -> Iterator[tuple[Call, Request]]:
    for path in islice(_paths(contract, operation, known, {}), MAX_IDS):
        values: dict[str, Any] = {"path": path, "query": {}, "header": {}, "cookie": {}}
        for parameter in operation.parameters:
            if parameter.required and parameter.location != "path":
                location, name = map(str, place_of(parameter))
                values[location][name] = _parameter(contract, parameter)
        for media_type, body in list(_bodies(contract, operation)) or [("", ABSENT)]:
            plain = Call(operation, values, media_type).put(("body",), body)
            for call in _with_known(contract, plain, known):
                request = authorise(write_call(call), contract, operation, credentials)
                matched = contract.match(request.method, request.target)
                if matched and matched[0] is operation:
                    yield read_call(contract, operation, request), request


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
    is_last = operation.path.rstrip("/").endswith(found[0])
    to_change = is_last and operation.method in ("PUT", "PATCH", "DELETE")
    values = known.ids((operation.base_path + collection).rstrip("/"), name, to_change=to_change)
    values = values[:MAX_IDS]
    described = [p for p in operation.parameters if place_of(p) == ("path", name)]
    # An invented id could name someone's record, so it is a last resort.
    values = values or [_parameter(contract, described[0]) if described else 1]
    if described and Shape(contract, "request", described[0].schema).types == ["array"]:
        values = [value if isinstance(value, list) else [value] for value in values]
    for value in values:
        yield from _paths(contract, operation, known, chosen | {name: value})


def _parameter(contract: Contract, parameter: Parameter) -> Any:
    shape = Shape(contract, "request", parameter.schema)
    value = next(filter(shape.accepts, parameter.examples), ABSENT)
    value = sample(shape, name=parameter.name) if value is ABSENT else value
    return sample(shape, full=True) if value == {} else value  # most styles cannot spell {}


def _bodies(contract: Contract, operation: Operation) -> Iterator[tuple[str, Any]]:
    content = operation.body.content if operation.body else {}
    for declared in sorted(content, key=lambda kind: (not is_json(kind), not has_fields(kind))):
        media_type = sendable_type(declared, Shape(contract, "request", content[declared].schema))
        if bodies := list(sample_bodies(contract, media_type, content[declared])):
            yield from ((media_type, body) for body in bodies)
            break
    if operation.body is None or not operation.body.required:
        yield "", ABSENT


def _with_known(contract: Contract, call: Call, known: Resources) -> Iterator[Call]:
    """First with ids that exist; then as it was; then with every value that has been seen."""
    fields = [
        (place, next(str(step) for step in reversed(place) if isinstance(step, str)))
        for location in ("query", "body")
        for place, value in leaves(call.at((location,)), (location,))
        if len(place) > 1 and not isinstance(value, Upload)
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
