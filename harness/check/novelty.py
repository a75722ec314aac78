"""Which of a service's violations a change introduced. Pure."""

import dataclasses
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from contract_scoring.contract import Contract
from contract_scoring.findings import ObservedViolation
from contract_scoring.judging.judge import STATUS, Expectation, is_proper_refusal, is_served, judge
from contract_scoring.probing.session import Observation
from contract_scoring.scoring import Observations
from harness.check.baseline import (
    Answer,
    Baseline,
    attempts,
    digest,
    everything_seen,
    evidence_of,
    successes,
)
from harness.check.marks import Fingerprint, Fingerprinter

_OF_THE_BODY = ("D2", "D4", "unclassified")
_OF_THE_DATA = (404, 409, 410)


def introduced(
    contract: Contract,
    baseline: Baseline,
    observed: Observations,
    fails: Callable[[ObservedViolation], bool],
) -> list[ObservedViolation]:
    """`fails` says whether a violation fails the check, which an accepted one does not."""
    marker = Fingerprinter(contract)
    anywhere = {mark for answer in baseline.answers.values() for mark in answer.marks}
    found: list[ObservedViolation] = []
    doubtful: list[ObservedViolation] = []
    for seen, shown in everything_seen(contract, observed):
        before = baseline.answers.get(seen.probe.id)
        if seen.probe.kind == "disputed" and not (before and _refused(seen, before.status)):
            continue
        new = [
            one
            for one in shown
            if _is_new(marker.mark(seen, one.violation), seen, before, anywhere)
        ]
        new = [one for one in new if one.violation in seen.violations] or new
        if before and not any(one.violation.drift_class not in _OF_THE_BODY for one in new):
            new += _departures(contract, seen, before)
        if seen.probe.id in observed.observations:
            found += new
        elif before:
            doubtful += new
    # An answer was set aside because an earlier write could explain it. Where the base was sent
    # the same writes and took them the same way, they explain no difference. Otherwise it is
    # left out only as noise in a check that fails already.
    if not any(_spoils(one) and fails(one) for one in found):
        found += doubtful
    explained = {one.violation.operation for one in found if one.violation.location == STATUS}
    for operation in lost_operations(baseline, observed):
        if operation not in explained:
            found += _loss(contract, baseline, attempts(operation, observed))
    return found


def lost_operations(baseline: Baseline, observed: Observations) -> list[str]:
    """Those that succeeded at the base, and now never do."""
    return sorted({*baseline.succeeded} - {*successes(observed)})


def _is_new(
    mark: Fingerprint, seen: Observation, before: Answer | None, anywhere: set[Fingerprint]
) -> bool:
    """Request by request, so that one that always failed excuses no other. A body depends on the
    record too, so unless that is known to be the same, the whole operation speaks for it.
    """
    if before is None:
        return mark not in anywhere
    same_answer = _is_repeat(seen, before) and seen.status == before.status
    # What is now refused at last may be refused in the operation's usual, faulty manner.
    repaired = seen.probe.forbidden and _refused(seen, seen.status) and _let_in(before.status)
    if repaired or (mark.drift_class in _OF_THE_BODY and not same_answer):
        return mark not in anywhere
    return mark not in before.marks


def _departures(
    contract: Contract, seen: Observation, before: Answer
) -> Iterator[ObservedViolation]:
    """The base is the reference: a documented status is wrong where it gave the right one."""
    kind, same = seen.probe.kind, _is_repeat(seen, before)
    if kind == "example" or seen.status == before.status:
        return
    expectation = seen.probe.expectation
    if kind in ("valid", "guess"):
        # On data that was not restored, a guess may meet a record that it made last time.
        comparable = same or (_refused(seen, seen.status) and (kind == "valid" or before.request))
        if is_served(before.status) and comparable:
            yield from _against(contract, seen, replace(expectation, outcome="served"))
    elif kind == "unknown":
        if before.status == 404:
            yield from _against(contract, seen, replace(expectation, status=404))
    elif _refused(seen, before.status) and (same or seen.status not in _OF_THE_DATA):
        yield from _against(contract, seen, replace(expectation, outcome="refused"))


def _loss(
    contract: Contract, baseline: Baseline, tried: list[Observation]
) -> Iterator[ObservedViolation]:
    """A live service may only have run out of records, which proves nothing either way."""
    seeded = any(answer.request for answer in baseline.answers.values())
    for seen in tried:
        before = baseline.answers.get(seen.probe.id)
        names_a_record = "{" in seen.probe.operation.path or seen.status != 404
        used_up = not seeded and seen.status in _OF_THE_DATA and names_a_record
        if before and before.status and before.status < 400 and not used_up:
            yield from _against(contract, seen, Expectation(outcome="served"))
            return


def _against(
    contract: Contract, seen: Observation, wanted: Expectation
) -> Iterator[ObservedViolation]:
    """The expectation stays with the evidence, for the edited contract to be asked the same."""
    violations = judge(contract, seen.exchange, wanted)
    probe = dataclasses.replace(seen.probe, expectation=wanted)
    judged = Observation(probe, seen.exchange, violations)
    return (evidence_of(judged, v) for v in violations if v.drift_class in ("D1", "D5"))


def _is_repeat(seen: Observation, before: Answer) -> bool:
    return before.request == digest(seen.exchange.request)


def _refused(seen: Observation, status: int | None) -> bool:
    return is_proper_refusal(status, of_credentials=seen.probe.kind == "auth")


def _let_in(status: int | None) -> bool:
    return status is None or not 400 <= status < 500


def _spoils(one: ObservedViolation) -> bool:
    probe, status = one.seen.probe, one.seen.status
    return probe.writes and _let_in(status) and (probe.forbidden or (status or 500) >= 500)
