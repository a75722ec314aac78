"""Sends a plan's probes to one service, and has Specmatic test it."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from contract_scoring.judging.judge import Violation
from contract_scoring.probing.access import LockedOut
from contract_scoring.probing.observations import Observation, Observations
from contract_scoring.probing.passes import run_passes
from contract_scoring.probing.plan import ProbePlan
from contract_scoring.probing.probes import Probe
from contract_scoring.probing.session import Session
from contract_scoring.specmatic import run_examples
from contract_scoring.target import ServiceDown, Target


def observe(
    probe_plan: ProbePlan,
    target: Target,
    wanted: Callable[[Probe], bool] = lambda _: True,
    review: Callable[[Observation], Observation] = lambda seen: seen,
) -> Observations:
    """Raises `ScoringError`. `Session` says what `wanted` and `review` are for."""
    session = Session(probe_plan, target, wanted, review)
    down: list[ServiceDown] = []
    locked_out: list[LockedOut] = []

    def play() -> Mapping[str, Observation]:
        try:
            run_passes(session)
        except ServiceDown as error:
            down.append(error)
        except LockedOut as error:
            locked_out.append(error)
        return session.set_aside | session.observations

    examples = list(filter(wanted, probe_plan.examples))
    report = run_examples(probe_plan.oracle, examples, target, play)
    return Observations(
        {
            name: _failed(seen, report.complaints[name]) if name in report.complaints else seen
            for name, seen in session.observations.items()
        },
        tuple(session.exchanges),
        session.set_aside,
        session.unsettled,
        down[0] if down else None,
        seeded=target.resettable,
        cut_short=session.stopped,
        specmatic=report,
        lockouts=session.lockouts,
        locked_out="".join(map(str, locked_out)),
    )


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
