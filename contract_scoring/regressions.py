"""Which of a service's violations are new, compared with a trusted version. Pure."""

import dataclasses
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from contract_scoring.contract import Contract
from contract_scoring.fingerprints import Fingerprinter, hidden_violations
from contract_scoring.judging.judge import (
    AUTH_STATUSES,
    STATUS,
    Expectation,
    Violation,
    is_proper_refusal,
    is_served,
    judge,
)
from contract_scoring.probing.observations import Observation, Observations
from contract_scoring.probing.probes import STEPS, Probe
from contract_scoring.probing.roles import refusal_of_role
from contract_scoring.reference import Answer, Reference, request_digest
from contract_scoring.verdict import Fingerprint

_OF_THE_BODY = ("D2", "D4", "unclassified")
_OF_THE_DATA = (404, 409, 410)


def regressions(
    contract: Contract,
    reference: Reference,
    observed: Observations,
    counts: Callable[[Observation, Violation], bool],
) -> list[Observation]:
    """Each observation that shows something new, with only its new violations.

    `counts` says whether a violation fails the verdict, which an accepted one does not.
    """
    fingerprint, anywhere = Fingerprinter(contract), reference.fingerprints
    found: list[Observation] = []
    doubtful: list[Observation] = []
    diverged = False
    for seen in observed:
        before = reference.answers.get(seen.probe.id)
        if not is_comparable(seen.probe, reference) or (reference.partial and not before):
            continue
        seen = held_to(contract, reference, seen)
        shown, hidden = (
            tuple(v for v in group if _is_new(fingerprint(seen, v), seen, before, anywhere))
            for group in (seen.violations, hidden_violations(contract, seen))
        )
        new = dataclasses.replace(seen, violations=shown or hidden)
        if seen.probe.id not in observed.settled:
            doubtful += [new] if before and new.violations else []
        elif new.violations:
            found.append(new)
        elif before and seen.probe.writes:
            diverged |= is_served(seen.status) != is_served(before.status)
    # An answer was set aside because an earlier write could explain it. Where the trusted version
    # took the same writes the same way, they explain no difference.
    if not any(_spoils(seen) and counts(seen, v) for seen in found for v in seen.violations):
        found += [seen for seen in doubtful if not (diverged and seen.depends_on_state)]
    explained = {v.operation for seen in found for v in seen.violations if v.location == STATUS}
    for operation in lost_operations(reference, observed):
        if operation not in explained:
            found += _loss(contract, reference, observed, operation)
    return found


def lost_operations(reference: Reference, observed: Observations) -> list[str]:
    """Those that succeeded on the trusted version, and now never do."""
    return sorted({*reference.succeeded} - {*observed.successes})


def is_comparable(probe: Probe, reference: Reference) -> bool:
    """Many correct servers accept a disputed request, so it binds only where it was refused."""
    before = reference.answers.get(probe.id)
    return probe.kind != "disputed" or (before is not None and _refused(probe, before.status))


def held_to(contract: Contract, reference: Reference, seen: Observation) -> Observation:
    """Judged again, now that a documented status is wrong where the reference gave the right one.

    The expectation stays with the probe, so that another contract can be asked the same.
    """
    before = reference.answers.get(seen.probe.id)
    wanted = _demand(seen, before) if before else None
    return seen if wanted is None else _against(contract, seen, wanted)


def _demand(seen: Observation, before: Answer) -> Expectation | None:
    probe, same = seen.probe, _is_repeat(seen, before)
    if probe.kind in ("example", "scenario", "step") or before.status in (None, seen.status):
        return None
    if probe.kind == "role" and before.status and is_served(seen.status):
        refusal = refusal_of_role(probe.operation, before.status)
        if before.status in AUTH_STATUSES:
            return replace(refusal, is_undocumented=not probe.operation.response_for(before.status))
        return refusal if same and before.status == 404 else None
    if probe.kind in STEPS:
        shut_out = probe.kind == "role" and seen.status in AUTH_STATUSES
        is_owed = is_served(before.status) and (same or shut_out)
        return replace(probe.expectation, outcome="served") if is_owed else None
    if seen.trail and probe.kind == "valid" and not same:
        return None
    if probe.kind in ("valid", "guess"):
        # On data that was not restored, a guess may meet a record that it made last time.
        for_its_form = _refused(probe, seen.status) and (probe.kind == "valid" or before.request)
        if is_served(before.status):
            return replace(probe.expectation, outcome="served") if same or for_its_form else None
    elif probe.kind == "unknown":
        if before.status == 404:
            return replace(probe.expectation, status=404)
    elif _refused(probe, before.status) and (same or seen.status not in _OF_THE_DATA):
        return replace(probe.expectation, outcome="refused")
    declined = same and probe.kind != "guess" and not _let_in(before.status)
    return replace(probe.expectation, outcome="declined") if declined else None


def _is_new(
    fingerprint: Fingerprint, seen: Observation, before: Answer | None, anywhere: set[Fingerprint]
) -> bool:
    """Request by request, so that one that always failed excuses no other. A body depends on the
    record too, so unless that is known to be the same, the whole operation speaks for it.
    """
    if before is None:
        return fingerprint not in anywhere
    if fingerprint.drift_class == "unclassified" and before.failed_specmatic:
        return False
    if seen.trail and (fingerprint.drift_class in _OF_THE_BODY or not _is_repeat(seen, before)):
        return fingerprint not in anywhere
    same_answer = _is_repeat(seen, before) and seen.status == before.status
    # What is now refused at last may be refused in the operation's usual, faulty manner.
    repaired = seen.probe.forbidden and _refused(seen.probe, seen.status) and _let_in(before.status)
    if repaired or (fingerprint.drift_class in _OF_THE_BODY and not same_answer):
        return fingerprint not in anywhere
    return fingerprint not in before.fingerprints


def _loss(
    contract: Contract, reference: Reference, observed: Observations, operation: str
) -> Iterator[Observation]:
    """A live service may only have run out of records, which proves nothing either way."""
    for seen in observed.attempts(operation):
        before = reference.answers.get(seen.probe.id)
        names_a_record = "{" in seen.probe.operation.path or seen.status != 404
        used_up = not observed.seeded and seen.status in _OF_THE_DATA and names_a_record
        if before and before.status and before.status < 400 and not used_up:
            lost = _against(contract, seen, Expectation(outcome="served"))
            if any(violation.drift_class in ("D1", "D5") for violation in lost.violations):
                yield lost
            return


def _against(contract: Contract, seen: Observation, wanted: Expectation) -> Observation:
    probe = dataclasses.replace(seen.probe, expectation=wanted)
    violations = judge(contract, seen.exchange, wanted) or seen.violations
    return dataclasses.replace(seen, probe=probe, violations=violations)


def _is_repeat(seen: Observation, before: Answer) -> bool:
    return before.request == request_digest(seen)


def _refused(probe: Probe, status: int | None) -> bool:
    return is_proper_refusal(status, of_credentials=probe.kind == "auth")


def _let_in(status: int | None) -> bool:
    return status is None or not 400 <= status < 500


def _spoils(seen: Observation) -> bool:
    probe, status = seen.probe, seen.status
    return probe.writes and _let_in(status) and (probe.forbidden or (status or 500) >= 500)
