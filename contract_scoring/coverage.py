"""Which operations, statuses and constraints a session exercised, and which it did not."""

from collections.abc import Iterator

from contract_scoring.contract import Contract, Operation
from contract_scoring.probing.observations import Observation, Observations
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
    doubts = {}
    for seen in probed:
        if not seen.conclusive:
            doubts[seen.probe.id] = f"answered {seen.status}" if seen.status else "no answer"
        elif seen.probe.kind != "auth" and not operations.get(seen.probe.operation.key, True):
            doubts[seen.probe.id] = "refused, but so was every request to the operation"
    return Coverage(
        operations=tuple(key for key, met in operations.items() if met),
        missed_operations=tuple(key for key, met in operations.items() if not met),
        statuses=tuple(line for line, met in statuses.items() if met),
        missed_statuses=tuple(line for line, met in statuses.items() if not met),
        constraints=tuple(seen.probe.id for seen in probed if seen.probe.id not in doubts),
        missed_constraints=tuple(
            f"{name}: {why}" for name, why in {**doubts, **observed.skipped}.items()
        ),
    )


def _statuses(operation: Operation, observations: list[Observation]) -> Iterator[tuple[str, bool]]:
    """`default` and 5xx cannot be asked for, so they are listed only where they were met."""
    specs = (operation.response_for(seen.status) for seen in observations if seen.status)
    met = {spec.status for spec in specs if spec}
    for status in operation.responses:
        if status in met or not status.startswith(("5", "default")):
            yield f"{operation.key} {status}", status in met
