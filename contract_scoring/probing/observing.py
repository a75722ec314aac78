"""Sends a plan's probes to one service, and has Specmatic test it."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from contract_scoring.contract import Contract
from contract_scoring.examples import Example
from contract_scoring.judging.judge import Violation
from contract_scoring.probing.observations import Observation, Observations
from contract_scoring.probing.passes import run_passes
from contract_scoring.probing.plan import ProbePlan
from contract_scoring.probing.probes import Probe
from contract_scoring.probing.session import Session
from contract_scoring.specmatic import judge_examples
from contract_scoring.target import ServiceDown, Target


def observe(
    probe_plan: ProbePlan,
    target: Target,
    wanted: Callable[[Probe], bool] = lambda _: True,
    review: Callable[[Observation], Observation] = lambda seen: seen,
) -> Observations:
    """Raises `ScoringError`. `Session` says what `wanted` and `review` are for."""
    session, down = Session(probe_plan, target, wanted, review), None
    try:
        run_passes(session)
    except ServiceDown as error:
        down = error
    return Observations(
        _with_complaints(probe_plan.oracle, session.observations, target),
        tuple(session.exchanges),
        session.set_aside,
        session.unsettled,
        down,
        seeded=target.resettable,
        cut_short=session.stopped,
    )


def _with_complaints(
    contract: Contract, observations: Mapping[str, Observation], target: Target
) -> dict[str, Observation]:
    sent = {
        name: (example, seen.exchange)
        for name, seen in observations.items()
        if (example := seen.probe.example) and _binds(seen, example)
    }
    results = judge_examples(contract, list(sent.values()), target) if sent else ()
    complaints = {name: r.message for name, r in zip(sent, results, strict=True) if not r.passed}
    return {**observations} | {
        name: _failed(observations[name], complaint) for name, complaint in complaints.items()
    }


def _binds(seen: Observation, example: Example) -> bool:
    """An example that was answered, and that the contract still has a response for."""
    spec = None if example.any_refusal else seen.probe.operation.response_for(example.status)
    return seen.status is not None and spec is not None


def _failed(seen: Observation, complaint: str) -> Observation:
    """What only Specmatic objects to has no class."""
    operation = seen.probe.operation
    spec = operation.response_for(seen.probe.expectation.status or 0)
    unclassified = Violation(
        drift_class="unclassified",
        operation=operation.key,
        location="response",
        rule="specmatic",
        pointer=spec.pointer if spec else operation.pointer,
        message=complaint,
        cause="specmatic",
    )
    return replace(seen, violations=seen.violations or (unclassified,), complaint=complaint)
