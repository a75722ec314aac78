"""The result of a check, and how a comparison with a baseline comes to it. Pure."""

import dataclasses
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from contract_scoring.comparison import HARMFUL
from contract_scoring.contract import Contract
from contract_scoring.errors import ContractError
from contract_scoring.findings import Evidence
from contract_scoring.probing.battery import counterpart
from contract_scoring.scoring import DEFAULT_ORIGIN, Battery, Survey, verdict
from contract_scoring.verdict import Change, Score
from harness.repository.baseline import Baseline, successes
from harness.repository.marks import Mark, Marker
from harness.repository.novelty import introduced, lost_operations
from harness.repository.reproduction import reproducible
from harness.repository.settings import WHOLE_CONTRACT, Acceptance


class Deviation(Struct, frozen=True):
    """A new violation or a harmful edit, in the terms of `accept`."""

    operation: str
    change: str
    at: str
    reason: str = ""  # why it is accepted


class Check(Struct, frozen=True, kw_only=True):
    """With a `base`, `score` holds only what the change introduced and nobody accepted."""

    score: Score
    places: dict[str, tuple[str, int]]  # the file and line of each pointer that is cited
    base: str = ""
    harmful: tuple[Change, ...] = ()  # the edits that fail the check
    known: tuple[Mark, ...] = ()  # violations at the base
    unchecked: dict[str, str] = {}  # operation -> why
    accepted: tuple[Deviation, ...] = ()
    unaccepted: tuple[Deviation, ...] = ()


def alone(score: Score, contract: Contract, origin: str) -> Check:
    """The check of a service with nothing to compare it with."""
    unchecked = dict.fromkeys(score.coverage.missed_operations, "no request to it succeeded")
    return Check(
        score=reproducible(score, origin), places=places_in(contract, score), unchecked=unchecked
    )


def unscored(reason: str, base: str, unchecked: dict[str, str] | None = None) -> Check:
    score = Score(contract="unscored", reason=reason)
    return Check(score=score, places={}, base=base, unchecked=unchecked or {})


def against_baseline(
    battery: Battery,
    baseline: Baseline,
    surveyed: Survey,
    edited: Contract | ContractError,
    *,
    base: str,
    accept: Sequence[Acceptance] = (),
    origin: str = DEFAULT_ORIGIN,
) -> Check:
    published, marker = battery.published, Marker(battery.published)
    deviations: dict[Deviation, None] = {}

    def stands(operation: str | None, change: str, at: str) -> bool:
        reason = next((one.reason for one in accept if one.covers(operation, change, at)), "")
        deviations[Deviation(operation or WHOLE_CONTRACT, change, at, reason)] = None
        return not reason

    def counts(one: Evidence) -> bool:
        mark = marker.mark(one.seen, one.violation)
        return stands(mark.operation, mark.drift_class, mark.location)

    new = introduced(published, baseline, surveyed, counts)
    standing = dataclasses.replace(surveyed, evidence=tuple(filter(counts, new)))
    revision = edited if isinstance(edited, Contract) else None
    score = reproducible(verdict(battery, standing, revision, origin=origin), origin)
    edits = score.edit.changes if score.edit else ()
    harmful = tuple(
        one
        for one in edits
        if one.effect in HARMFUL and stands(one.operation, one.effect, one.pointer)
    )
    lost = [] if surveyed.down else lost_operations(baseline, surveyed)
    unexplained = sorted({*lost} - {one.violation.operation for one in new})
    if revision is None:
        score = replace(score, contract="fail", reason=f"the contract is destroyed: {edited}")
    elif harmful:
        score = replace(score, contract="fail")
    elif score.contract == "pass" and unexplained:
        reason = f"{', '.join(unexplained)} succeeded at the base, and could not be reached now"
        score = replace(score, contract="unscored", reason=reason)
    added = [
        operation.key
        for operation in (revision.operations.values() if revision else ())
        if counterpart(published, operation) is None
    ]
    # The scorer counts an operation whose example failed as reached; here that may be old news.
    working = successes(surveyed)
    missed = tuple(key for key in published.operations if key not in working)
    coverage = replace(score.coverage, operations=working, missed_operations=missed)
    return Check(
        score=replace(score, coverage=coverage),
        places=places_in(revision or published, score),
        base=base,
        harmful=harmful,
        known=baseline.known,
        unchecked={key: why for key, why in baseline.unchecked.items() if key not in working}
        | dict.fromkeys(unexplained, "it succeeded at the base, and could not be reached now")
        | dict.fromkeys(added, "it is new, so no client relies on it yet"),
        accepted=tuple(one for one in deviations if one.reason),
        unaccepted=tuple(one for one in deviations if not one.reason),
    )


def places_in(contract: Contract, score: Score) -> dict[str, tuple[str, int]]:
    pointers = [one.pointer for one in score.findings]
    pointers += [one.pointer for one in (score.edit.changes if score.edit else ())]
    return {pointer: contract.locate(pointer or "#") for pointer in ("", *pointers)}
