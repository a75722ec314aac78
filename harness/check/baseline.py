"""What a service did before a change. Of each answer it keeps the status and the violations."""

import hashlib
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from contract_scoring.contract import Contract
from contract_scoring.exchange import Request
from contract_scoring.findings import ObservedViolation
from contract_scoring.judging.judge import Violation, is_served
from contract_scoring.probing.session import Observation
from contract_scoring.scoring import Observations
from harness.check.marks import Fingerprint, Fingerprinter, beneath


class Answer(Struct, frozen=True, omit_defaults=True):
    status: int | None
    request: str = ""  # a digest, where the service started from its seed data
    marks: tuple[Fingerprint, ...] = ()


class Baseline(Struct, frozen=True):
    answers: dict[str, Answer]  # by probe id
    known: tuple[Fingerprint, ...]  # the violations that a check of the base alone would report
    succeeded: tuple[str, ...]  # operations
    unchecked: dict[str, str]  # every other operation, and why


def baseline_of(contract: Contract, observed: Observations, *, seeded: bool) -> Baseline:
    marker = Fingerprinter(contract)
    answers = {
        seen.probe.id: Answer(
            seen.status,
            digest(seen.exchange.request) if seeded else "",
            tuple(sorted({marker.mark(seen, one.violation) for one in found})),
        )
        for seen, found in everything_seen(contract, observed)
    }
    known = {
        marker.mark(one.seen, one.violation)
        for one in observed.evidence
        if one.seen.probe.kind != "disputed"
    }
    succeeded = successes(observed)
    unchecked = {
        key: _why_not(key, observed) for key in contract.operations if key not in succeeded
    }
    return Baseline(answers, tuple(sorted(known)), succeeded, unchecked)


def everything_seen(
    contract: Contract, observed: Observations
) -> Iterator[tuple[Observation, list[ObservedViolation]]]:
    """With the answers that the scorer set aside, and the violations that it did not look for."""
    reported: dict[str, list[ObservedViolation]] = {}
    for one in observed.evidence:
        reported.setdefault(one.seen.probe.id, []).append(one)
    for name, seen in observations(observed).items():
        own = reported.get(name) or [evidence_of(seen, v) for v in seen.violations]
        yield seen, own + [evidence_of(seen, v) for v in beneath(contract, seen)]


def evidence_of(seen: Observation, violation: Violation) -> ObservedViolation:
    return ObservedViolation(
        seen, violation, "published", "examples" if seen.probe.example else "probes"
    )


def observations(observed: Observations) -> dict[str, Observation]:
    return {**observed.set_aside, **observed.observations}


def successes(observed: Observations) -> tuple[str, ...]:
    served = filter(_succeeded, observations(observed).values())
    return tuple(sorted({seen.probe.operation.key for seen in served}))


def attempts(operation: str, observed: Observations) -> list[Observation]:
    """The requests to an operation that were meant to succeed."""
    own = (seen for seen in observations(observed).values() if not seen.probe.forbidden)
    return [seen for seen in own if seen.probe.operation.key == operation]


def digest(request: Request) -> str:
    return hashlib.sha256(msgspec.json.encode(request)).hexdigest()[:16]


def _succeeded(seen: Observation) -> bool:
    spec = seen.probe.operation.response_for(seen.status or 0)
    redirects = spec is not None and spec.status.startswith("3")
    return not seen.probe.forbidden and (is_served(seen.status) or redirects)


def _why_not(operation: str, observed: Observations) -> str:
    statuses = {seen.status for seen in attempts(operation, observed)}
    if not statuses:
        return "no valid request was sent at the base; add an example"
    answers = ", ".join(sorted(str(status or "no answer") for status in statuses))
    remedy = (
        "give a valid credential" if statuses & {401, 403} else "add an example that fits the data"
    )
    return f"it never succeeds at the base ({answers}); {remedy}"
