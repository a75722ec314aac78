"""The result of a check, and how a comparison with a baseline comes to it. Pure."""

import dataclasses
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from contract_scoring.comparison import HARMFUL
from contract_scoring.contract import Contract
from contract_scoring.errors import ContractError
from contract_scoring.findings import ObservedViolation
from contract_scoring.probing.plan import counterpart
from contract_scoring.scoring import DEFAULT_ORIGIN, Observations, ProbePlan, verdict
from contract_scoring.verdict import Change, Score
from harness.check.baseline import Baseline, successes
from harness.check.marks import Fingerprint, Fingerprinter
from harness.check.novelty import introduced, lost_operations
from harness.check.reproduction import reproducible
from harness.check.settings import WHOLE_CONTRACT, Acceptance


class ContractBreak(Struct, frozen=True):
    """A new violation or a harmful edit, in the terms of `accept`."""

    operation: str
    change: str
    at: str
    reason: str = ""  # why it is accepted


class CheckResult(Struct, frozen=True, kw_only=True):
    """With a `base`, `score` holds only what the change introduced and nobody accepted."""

    score: Score
    places: dict[str, tuple[str, int]]  # the file and line of each pointer that is cited
    base: str = ""
    harmful: tuple[Change, ...] = ()  # the edits that fail the check
    known: tuple[Fingerprint, ...] = ()  # violations at the base
    unchecked: dict[str, str] = {}  # operation -> why
    accepted: tuple[ContractBreak, ...] = ()
    unaccepted: tuple[ContractBreak, ...] = ()


def alone(score: Score, contract: Contract, origin: str) -> CheckResult:
    """The check of a service with nothing to compare it with."""
    unchecked = dict.fromkeys(score.coverage.missed_operations, "no request to it succeeded")
    return CheckResult(
        score=reproducible(score, origin), places=places_in(contract, score), unchecked=unchecked
    )


def unscored(reason: str, base: str, unchecked: dict[str, str] | None = None) -> CheckResult:
    score = Score(contract="unscored", reason=reason)
    return CheckResult(score=score, places={}, base=base, unchecked=unchecked or {})


def against_baseline(
    probe_plan: ProbePlan,
    baseline: Baseline,
    observed: Observations,
    edited: Contract | ContractError,
    *,
    base: str,
    accept: Sequence[Acceptance] = (),
    origin: str = DEFAULT_ORIGIN,
) -> CheckResult:
    published, marker = probe_plan.published, Fingerprinter(probe_plan.published)
    deviations: dict[ContractBreak, None] = {}

    def stands(operation: str | None, change: str, at: str) -> bool:
        reason = next((one.reason for one in accept if one.covers(operation, change, at)), "")
        deviations[ContractBreak(operation or WHOLE_CONTRACT, change, at, reason)] = None
        return not reason

    def counts(one: ObservedViolation) -> bool:
        mark = marker.mark(one.seen, one.violation)
        return stands(mark.operation, mark.drift_class, mark.location)

    new = introduced(published, baseline, observed, counts)
    standing = dataclasses.replace(observed, evidence=tuple(filter(counts, new)))
    revision = edited if isinstance(edited, Contract) else None
    score = reproducible(verdict(probe_plan, standing, revision, origin=origin), origin)
    edits = score.edit.changes if score.edit else ()
    harmful = tuple(
        one
        for one in edits
        if one.effect in HARMFUL and stands(one.operation, one.effect, one.pointer)
    )
    lost = [] if observed.down else lost_operations(baseline, observed)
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
    working = successes(observed)
    missed = tuple(key for key in published.operations if key not in working)
    coverage = replace(score.coverage, operations=working, missed_operations=missed)
    return CheckResult(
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
