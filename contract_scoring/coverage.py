"""Which operations, statuses and constraints a session exercised, and which it did not."""

from collections.abc import Iterator, Mapping

from contract_scoring.contract import Contract, Operation
from contract_scoring.judging.judge import is_served
from contract_scoring.probing.session import Observation
from contract_scoring.verdict import Coverage

_CONSTRAINT_KINDS = ("invalid", "disputed", "auth", "valid")


def coverage(
    contract: Contract, observations: Mapping[str, Observation], unsettled: Mapping[str, str]
) -> Coverage:
    by_route: dict[str, list[Observation]] = {op.route: [] for op in contract.operations.values()}
    for seen in observations.values():
        by_route[seen.probe.operation.route].append(seen)
    operations = {
        op.key: any(map(_reaches, by_route[op.route])) for op in contract.operations.values()
    }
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
        missed_constraints=tuple(f"{name}: {why}" for name, why in {**doubts, **unsettled}.items()),
    )


def _reaches(seen: Observation) -> bool:
    """It got past routing, credentials and validation, or an example says that it should have."""
    spec = seen.probe.operation.response_for(seen.status or 0)
    redirects = spec is not None and spec.status.startswith("3") and not seen.probe.forbidden
    expected_to = seen.probe.kind == "example" and not seen.probe.forbidden
    return is_served(seen.status) or redirects or (expected_to and seen.status is not None)


def _statuses(operation: Operation, observations: list[Observation]) -> Iterator[tuple[str, bool]]:
    """`default` and 5xx cannot be asked for, so they are listed only where they were met."""
    specs = (operation.response_for(seen.status) for seen in observations if seen.status)
    met = {spec.status for spec in specs if spec}
    for status in operation.responses:
        if status in met or not status.startswith(("5", "default")):
            yield f"{operation.key} {status}", status in met
