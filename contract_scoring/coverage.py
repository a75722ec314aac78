"""Which operations, statuses and constraints a session exercised, and which it did not."""

from collections.abc import Iterator

from contract_scoring.contract import Contract, Operation, media_for
from contract_scoring.exchange import header
from contract_scoring.judging.call import is_json
from contract_scoring.judging.codings import unchecked_body
from contract_scoring.judging.shape import Shape
from contract_scoring.probing.observations import Observation, Observations
from contract_scoring.probing.probes import RETRY
from contract_scoring.probing.unusual import is_unusual
from contract_scoring.verdict import Coverage

_CONSTRAINT_KINDS = ("invalid", "disputed", "auth", "valid")


def coverage(contract: Contract, observed: Observations) -> Coverage:
    observations, working = observed.settled, {*observed.successes}
    by_route: dict[str, list[Observation]] = {op.route: [] for op in contract.operations.values()}
    for seen in observations.values():
        by_route[seen.probe.operation.route].append(seen)
    operations = {key: key in working for key in contract.operations}
    statuses = {
        line: met
        for op in contract.operations.values()
        for line, met in _statuses(op, by_route[op.route])
    }
    probed = [seen for seen in observations.values() if seen.probe.kind in _CONSTRAINT_KINDS]
    probed = [seen for seen in probed if not is_unusual(seen.probe.id)]  # those test no constraint
    skipped = {name: why for name, why in observed.skipped.items() if not is_unusual(name)}
    doubts = {}
    retried = {seen.probe.id for seen in probed if seen.trail and seen.conclusive}
    probed = [seen for seen in probed if seen.probe.retry_id not in retried]
    for seen in probed:
        if not seen.conclusive:
            doubts[seen.probe.id] = f"answered {seen.status}" if seen.status else "no answer"
        elif seen.probe.kind != "auth" and not operations.get(seen.probe.operation.key, True):
            doubts[seen.probe.id] = "refused, but so was every request to the operation"
    skipped = {name: why for name, why in skipped.items() if name + RETRY not in retried}
    return Coverage(
        operations=tuple(key for key, met in operations.items() if met),
        missed_operations=tuple(key for key, met in operations.items() if not met),
        statuses=tuple(line for line, met in statuses.items() if met),
        missed_statuses=tuple(line for line, met in statuses.items() if not met),
        constraints=tuple(seen.probe.id for seen in probed if seen.probe.id not in doubts),
        missed_constraints=(
            *contract.unchecked,
            *dict.fromkeys(line for seen in observed if (line := _unjudged(contract, seen))),
            *(f"{name}: {why}" for name, why in (doubts | skipped).items()),
            *(f"{op.key} callbacks: they are not received" for op in _with_callbacks(contract)),
        ),
    )


def _with_callbacks(contract: Contract) -> Iterator[Operation]:
    return (op for op in contract.operations.values() if op.node.get("callbacks"))


def _unjudged(contract: Contract, seen: Observation) -> str:
    """The line for an answer whose body has a schema that it was not held to."""
    operation, response = seen.probe.operation, seen.exchange.response
    spec = operation.response_for(seen.status) if seen.status else None
    media_type = header(response.headers, "content-type") or ""
    media = media_for(spec.content, media_type) if spec and response.body else None
    if spec is None or media is None:
        return ""
    shape = Shape(contract, "response", media.schema)
    if is_json(media_type):
        why = unchecked_body(response)
    else:
        is_structured = shape.may_be("object") or shape.may_be("array")
        why = f"the body is {media_type.partition(';')[0]}, which is not read" * is_structured
    return why and f"{operation.key} {spec.status}: {why}"


def _statuses(operation: Operation, observations: list[Observation]) -> Iterator[tuple[str, bool]]:
    """`default` and 5xx cannot be asked for, so they are listed only where they were met."""
    specs = (operation.response_for(seen.status) for seen in observations if seen.status)
    met = {spec.status for spec in specs if spec}
    for status in operation.responses:
        if status in met or not status.startswith(("5", "default")):
            yield f"{operation.key} {status}", status in met
