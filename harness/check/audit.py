"""Specmatic's generative tests, as a second opinion on the probes.

They have no seed, so what they find is listed and never decides a verdict.
"""

import dataclasses
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import ClassVar

from msgspec import Struct

from contract_scoring.acceptance import AcceptedChange, contract_break
from contract_scoring.credentials import as_caller
from contract_scoring.examples import Example
from contract_scoring.exchange import Exchange, Request, Response, header
from contract_scoring.findings import ObservedViolation, findings, on_surface
from contract_scoring.fingerprints import Fingerprinter
from contract_scoring.judging.judge import Expectation, Violation, is_served, judge
from contract_scoring.judging.mismatches import request_mismatches
from contract_scoring.probing.observations import Observation
from contract_scoring.probing.plan import ProbePlan
from contract_scoring.probing.probes import Probe
from contract_scoring.scoring import DEFAULT_ORIGIN
from contract_scoring.sidecar import require_sendable
from contract_scoring.specmatic_job import expected_status, generative_job
from contract_scoring.target import ScoringError, ServiceDown, Target
from contract_scoring.verdict import Finding, Score
from harness.sandbox.protocol import Runner
from harness.steps.kinds import ContractInputs, OnFiles, planned

# One operation can have thousands of tests, so each first gets a few.
_ROUNDS = ((("MAX_TEST_REQUEST_COMBINATIONS", "1"),), ())
_EXPECTED = "Specmatic-Response-Code"
_ITS_OWN = (_EXPECTED.lower(), "user-agent", "accept-charset")
_NOT_SENT = Response(400)


class Audit(Struct, frozen=True, kw_only=True):
    findings: tuple[Finding, ...] = ()  # those that the check did not make
    requests: int = 0
    operations: tuple[str, ...] = ()  # those that got a request
    missed_operations: tuple[str, ...] = ()
    stopped: str = ""  # why it did not finish


class _Stop(Exception):
    """The only way to end a job early. It costs the sidecar."""


@dataclass
class _Relay:
    plan: ProbePlan
    target: Target
    deadline: float
    seen: dict[Request, Observation] = field(default_factory=dict)

    def run(self, base: Probe, properties: tuple[tuple[str, str], ...]) -> None:
        self._keep_time()
        job = generative_job(self.plan.oracle, [base])
        job = dataclasses.replace(job, properties=job.properties + properties)
        self.target.specmatic(job, lambda made: self._forward(base, made))

    def _keep_time(self) -> None:
        if time.monotonic() >= self.deadline:
            raise _Stop("its time ran out")

    def _forward(self, base: Probe, made: Request) -> Response:
        self._keep_time()
        request = self._to_send(base, made)
        if request is None or request in self.seen:
            return _NOT_SENT
        name = f"{base.operation.key} generative test {len(self.seen) + 1}"
        probe = Probe(name, "invalid", base.operation, request, Expectation())
        outgoing = self.plan.outgoing(probe)
        exchange = Exchange(outgoing, self.target.send(outgoing))
        violations = judge(self.plan.oracle, exchange, probe.expectation)
        self.seen[request] = Observation(probe, exchange, violations)
        if exchange.response.status is None:
            raise _Stop("the service stopped answering")
        return _NOT_SENT  # the answer is judged here, where a violation gets its class

    def _to_send(self, base: Probe, made: Request) -> Request | None:
        """Only what the contract forbids: a valid request could change or delete any record."""
        contract, operation = self.plan.oracle, base.operation
        steps = base.request.target.partition("?")[0].split("/")
        target = "/".join(steps[: -operation.path.count("/")]) + made.target
        headers = tuple(one for one in made.headers if one[0].lower() not in _ITS_OWN)
        request = Request(made.method, target, headers, made.body)
        matched = contract.match(request.method, request.target)
        if not header(made.headers, _EXPECTED) or not matched or matched[0].key != operation.key:
            return None
        request = as_caller(request, contract, operation, self.plan.credentials)
        with suppress(ScoringError):
            require_sendable(request)
            return request if request_mismatches(contract, operation, request) else None
        return None


class RunAudit(OnFiles, frozen=True, kw_only=True):
    """The step that audits a repository's service. Its result is never cached."""

    phase: ClassVar[str] = "audit"
    result_type: ClassVar[type[Audit]] = Audit
    inputs: ContractInputs
    score: Score
    seconds: float
    accept: tuple[AcceptedChange, ...]

    def perform(self, sandbox: Runner) -> Audit:
        with sandbox.serve(self.environment, self.files) as service:
            target = self.inputs.logged_in(service)
            return run_audit(planned(self.inputs), target, self.score, self.seconds, self.accept)


def run_audit(
    plan: ProbePlan,
    target: Target,
    score: Score,
    seconds: float,
    accept: Sequence[AcceptedChange] = (),
    origin: str = DEFAULT_ORIGIN,
) -> Audit:
    """`score` is the check's, of the same service. Make no further use of the target's sidecar."""
    relay, stopped = _Relay(plan, target, 0), ""
    if not (bases := sorted(_bases(plan, score), key=lambda probe: len(probe.request.body))):
        stopped = "no operation that takes input was reached"
        return Audit(missed_operations=tuple(plan.oracle.operations), stopped=stopped)
    try:
        target.reset()
        relay.deadline = time.monotonic() + seconds
        for properties in _ROUNDS:
            for base in bases:
                relay.run(base, properties)
    except (_Stop, ScoringError, ServiceDown) as error:
        stopped = str(error)
    observed = relay.seen.values()
    reached = {seen.probe.operation.key for seen in observed}
    return Audit(
        findings=tuple(findings(_unreported(plan, observed, score, accept), origin)),
        requests=len(observed),
        operations=tuple(sorted(reached)),
        missed_operations=tuple(sorted(plan.oracle.operations.keys() - reached)),
        stopped=stopped,
    )


def _bases(plan: ProbePlan, score: Score) -> Iterator[Probe]:
    """For each operation that takes input, the first valid request that it served."""
    contract, done = plan.oracle, set[str]()
    for exchange in score.exchanges:
        request, status = exchange.request, exchange.response.status or 0
        matched = contract.match(request.method, request.target) if is_served(status) else None
        if matched is None or (operation := matched[0]).key in done:
            continue
        example = Example(name="audit", method=request.method, path=request.target, status=status)
        probe = Probe(operation.key, "example", operation, request, Expectation(), example)
        takes_input = operation.parameters or operation.body
        is_valid = not request_mismatches(contract, operation, request)
        if takes_input and is_valid and expected_status(probe):
            done.add(operation.key)
            yield probe


def _unreported(
    plan: ProbePlan, observed: Iterable[Observation], score: Score, accept: Sequence[AcceptedChange]
) -> Iterator[ObservedViolation]:
    """Less what the check reported, what the base did too, and what was accepted."""
    fingerprint = Fingerprinter(plan.oracle)
    reported = {(one.operation, one.change, one.at) for one in score.breaks}
    reported |= {(one.operation, one.drift_class, one.location) for one in score.known}

    def is_news(seen: Observation, violation: Violation) -> bool:
        place = violation.operation, violation.drift_class, fingerprint(seen, violation).location
        return place not in reported and not contract_break(accept, *place).reason

    return (
        dataclasses.replace(one, engine="specmatic")
        for seen in observed
        for one in on_surface(plan, seen)
        if is_news(seen, one.violation)
    )
