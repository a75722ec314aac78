"""With no trusted version: the operations that a role was served by and evidently may not use."""

from collections.abc import Mapping
from dataclasses import replace

from contract_scoring.contract import Operation
from contract_scoring.judging.judge import is_served, judge
from contract_scoring.probing.observations import Observation
from contract_scoring.probing.plan import ProbePlan
from contract_scoring.probing.roles import Role, refusal_of_role


def with_permissions(
    probe_plan: ProbePlan, observations: Mapping[str, Observation]
) -> dict[str, Observation]:
    contract = probe_plan.oracle
    tried = [seen for seen in observations.values() if seen.probe.kind == "role"]
    refused = {seen.probe.operation.key for seen in tried if seen.status == 403}
    judged = dict(observations)
    for role in probe_plan.roles:
        own = [seen for seen in tried if role.is_caller_of(contract, seen.exchange.request)]
        for seen in own:
            if is_served(seen.status) and _is_barred(probe_plan, role, seen, own, refused):
                expectation = refusal_of_role(seen.probe.operation)
                judged[seen.probe.id] = replace(
                    seen,
                    probe=replace(seen.probe, expectation=expectation),
                    violations=judge(contract, seen.exchange, expectation),
                )
    return judged


def _is_barred(
    probe_plan: ProbePlan, role: Role, seen: Observation, own: list[Observation], refused: set[str]
) -> bool:
    """By the scopes that an example shows it to lack; or else where this is the one operation,
    of those that document the same 403, that serves it, and nothing else explains that 403.
    """
    contract, operation = probe_plan.oracle, seen.probe.operation
    examples = [p for p in probe_plan.examples if role.is_caller_of(contract, p.request)]
    if "403" not in operation.responses or any(
        p.operation.route == operation.route and not p.forbidden for p in examples
    ):
        return False
    barred = [p.operation for p in examples if p.expectation.status == 403]
    if scopes := set(refusal_of_role(operation).scopes):
        lacking = (set(refusal_of_role(other).scopes) for other in barred)
        return any(some and some <= scopes for some in lacking)
    secured = [other for other in contract.operations.values() if other.secured]
    refusals = {_refusal(other) for other in secured}
    alike = [s for s in own if _refusal(s.probe.operation) == _refusal(operation)]
    has_own_refusal = len(refusals - {""}) > 1
    return (
        _refusal(operation) in map(_refusal, barred)
        and len(refusals) > 1
        and all(other is seen or not is_served(other.status) for other in alike)
        and (has_own_refusal or operation.key not in refused)
    )


def _refusal(operation: Operation) -> str:
    return operation.responses["403"].pointer if "403" in operation.responses else ""
