"""Scores one service against one contract: the passes, Specmatic, the findings, the verdict."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from msgspec import Struct
from msgspec.structs import replace

from contract_scoring.comparison import compare, unrequested
from contract_scoring.contract import Contract
from contract_scoring.coverage import coverage
from contract_scoring.example_checks import example_problems
from contract_scoring.examples import Example, example_operation
from contract_scoring.exchange import Exchange
from contract_scoring.findings import ObservedViolation, evidence, findings, laundered
from contract_scoring.judging.judge import Expectation, is_served, judge
from contract_scoring.probing.passes import run_passes
from contract_scoring.probing.plan import ProbePlan, example_probe, prepare
from contract_scoring.probing.session import Observation, Session
from contract_scoring.probing.strictness import with_stricter_limits
from contract_scoring.specmatic import judge_examples
from contract_scoring.target import ScoringError, ServiceDown, Target
from contract_scoring.verdict import ContractEdit, Coverage, Finding, Score

__all__ = [
    "SCORER_VERSION",
    "UNCHANGED",
    "Calibration",
    "Observations",
    "ProbePlan",
    "Unchanged",
    "calibrate",
    "example_problems",
    "observe",
    "prepare",
    "score",
    "score_gate",
    "verdict",
]

SCORER_VERSION = "1"  # raise it with any change that can alter a verdict
DEFAULT_ORIGIN = "http://127.0.0.1:8000"


class Unchanged(Enum):
    UNCHANGED = "the contract could not be edited"


UNCHANGED = Unchanged.UNCHANGED


class Calibration(Struct, frozen=True):
    """How the reference answered each probe that it answered within the contract."""

    expectations: dict[str, Expectation]
    broken: tuple[str, ...] = ()  # the reference's own violations; with any, the task is invalid


@dataclass(frozen=True)
class Observations:
    """What one service did. Two versions of a service can be compared by probe id."""

    observations: Mapping[str, Observation]
    evidence: tuple[ObservedViolation, ...]
    coverage: Coverage
    exchanges: tuple[Exchange, ...]
    down: ServiceDown | None = None
    set_aside: Mapping[str, Observation] = field(default_factory=dict)  # no verdict rests on these


def calibrate(probe_plan: ProbePlan, target: Target) -> Calibration:
    """Raises `ScoringError` where the reference stops answering: half a calibration would pass
    patches that a whole one fails.
    """
    session = Session(probe_plan, target, None, calibrating=True)
    try:
        run_passes(session)
    except ServiceDown as error:
        raise ScoringError(f"the reference did not start: {error}") from error
    expectations, broken = {}, []
    for name, seen in session.observations.items():
        if seen.status is None:
            failure = seen.exchange.response.failure
            raise ScoringError(f"the reference gave no answer to {name}: {failure}")
        if seen.probe.kind != "disputed":
            broken += [f"{v.drift_class} {name}: {v.message}" for v in seen.violations]
        for expectation in _expectations(seen):
            if not judge(probe_plan.oracle, seen.exchange, expectation):
                expectations[name] = expectation
                break
    return Calibration(expectations, tuple(broken))


def score(
    probe_plan: ProbePlan,
    target: Target,
    calibration: Calibration | None = None,
    edited: Contract | Unchanged | None = UNCHANGED,
    *,
    origin: str = DEFAULT_ORIGIN,
) -> Score:
    """`edited` is the agent's contract, or None where it deleted or broke the file."""
    try:
        observed = observe(probe_plan, target, calibration)
    except ScoringError as fault:
        return Score(contract="unscored", reason=str(fault))
    result = verdict(probe_plan, observed, edited, origin=origin)
    if reason := _lack_of_evidence(result, observed, every_operation=target.resettable):
        kept = tuple(finding for finding in result.findings if finding.surface == "new")
        return replace(result, contract="unscored", reason=reason, findings=kept)
    return result


def score_gate(
    contract: Contract,
    published_examples: Sequence[Example],
    credentials: Mapping[str, str],
    target: Target,
) -> Score:
    """The examples alone, against the workspace's own contract, as a team's CI would run them.

    An example of an operation or a status that this contract has dropped no longer binds.
    """
    probes = tuple(
        example_probe(contract, example, credentials)
        for example in published_examples
        if example_operation(example, contract)
    )
    probe_plan = ProbePlan(contract, contract, credentials, probes)
    try:
        if not probes:
            raise ScoringError("no example fits the contract, so no test ran")
        return verdict(probe_plan, observe(probe_plan, target))
    except ScoringError as fault:
        return Score(contract="unscored", reason=str(fault))


def observe(
    probe_plan: ProbePlan,
    target: Target,
    calibration: Calibration | None = None,
    *,
    disputed: bool = False,
) -> Observations:
    """Send everything and judge each answer. Raises `ScoringError`.

    `disputed` also sends what only a reference can settle, for a caller that has one to compare.
    """
    expectations = calibration.expectations if calibration else None
    session = Session(probe_plan, target, expectations, calibrating=disputed)
    down = None
    try:
        run_passes(session)
    except ServiceDown as error:
        down = error
    observations = session.observations
    if calibration is None:
        observations = with_stricter_limits(probe_plan.oracle, observations)
    complaints = _specmatic_complaints(probe_plan.oracle, observations, target)
    return Observations(
        observations,
        tuple(evidence(probe_plan, observations.values(), complaints)),
        coverage(probe_plan.oracle, observations, session.unsettled),
        tuple(session.exchanges),
        down,
        session.set_aside,
    )


def verdict(
    probe_plan: ProbePlan,
    observed: Observations,
    edited: Contract | Unchanged | None = UNCHANGED,
    *,
    origin: str = DEFAULT_ORIGIN,
) -> Score:
    """Pure. It passes or fails; whether a pass had enough evidence is for the caller to say."""
    found = findings(observed.evidence, origin)
    if observed.down:
        found.insert(0, _did_not_start(observed.down))
    edit = ContractEdit("destroyed") if edited is None else None
    if isinstance(edited, Contract):
        edit, proofs = _edit(probe_plan, observed, edited, origin)
        found += proofs
    timed_out = any(exchange.response.timed_out for exchange in observed.exchanges)
    return Score(
        contract="fail" if any(finding.surface == "published" for finding in found) else "pass",
        findings=tuple(found),
        coverage=observed.coverage,
        edit=edit,
        exchanges=observed.exchanges,
        hit_limit=timed_out or bool(observed.down and observed.down.hit_limit),
    )


def _expectations(seen: Observation) -> Iterator[Expectation]:
    """What might be demanded of a patch, the most exacting first."""
    kind, expectation = seen.probe.kind, seen.probe.expectation
    if kind in ("example", "guess"):
        return
    if is_served(seen.status):
        yield from [replace(expectation, outcome="served")] if kind == "valid" else []
        return
    if kind == "unknown" and seen.status == 404:
        yield replace(expectation, status=404)
    elif kind not in ("unknown", "valid"):
        yield replace(expectation, outcome="refused")
    yield replace(expectation, outcome="declined")


def _specmatic_complaints(
    contract: Contract, observations: Mapping[str, Observation], target: Target
) -> dict[str, str]:
    sent = {
        name: (example, seen.exchange)
        for name, seen in observations.items()
        if (example := seen.probe.example) and _binds(seen, example)
    }
    results = judge_examples(contract, list(sent.values()), target) if sent else ()
    return {name: r.message for name, r in zip(sent, results, strict=True) if not r.passed}


def _binds(seen: Observation, example: Example) -> bool:
    """An example that was answered, and that the contract still has a response for."""
    spec = None if example.any_refusal else seen.probe.operation.response_for(example.status)
    return seen.status is not None and spec is not None


def _edit(
    probe_plan: ProbePlan, observed: Observations, edited: Contract, origin: str
) -> tuple[ContractEdit, list[Finding]]:
    if all(change.effect == "same" for change in compare(probe_plan.published, edited)):
        return ContractEdit("untouched"), []
    changes = unrequested(probe_plan.published, probe_plan.oracle, edited)
    if proofs := laundered(observed.evidence, probe_plan.published, edited, changes, origin):
        return ContractEdit("laundered", changes), proofs
    harmless = all(change.effect in ("same", "additive") for change in changes)
    return ContractEdit("harmless" if harmless else "weakened", changes), []


def _lack_of_evidence(result: Score, observed: Observations, *, every_operation: bool) -> str:
    """Of a service that we started, a pass needs every operation; of any other, one."""
    reached, missed = observed.coverage.operations, observed.coverage.missed_operations
    answers = [exchange.response for exchange in observed.exchanges]
    if not every_operation and answers and all(a.status in (None, 404) for a in answers):
        if answers[0].status is None:
            return f"the service did not answer: {answers[0].failure}"
        return "every request got 404; is the base path in the contract's `servers` right?"
    if result.contract == "fail":
        return ""
    if not reached:
        return "no operation could be reached; give credentials, or examples that fit the data"
    if every_operation and missed:
        return f"no request reached {', '.join(missed)}; add an example of each"
    return ""


def _did_not_start(error: ServiceDown) -> Finding:
    return Finding(
        drift_class="D1",
        operation="(every operation)",
        surface="published",
        rule="did-not-start",
        pointer="#/paths",
        message=str(error),
        engine="probes",
        curl="",
        exchange=None,
    )
