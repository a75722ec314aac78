"""A check's result: a score, and what its contract edits mean for a pull request. Pure."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from contract_scoring.acceptance import AcceptedChange, contract_break
from contract_scoring.comparison import HARMFUL
from contract_scoring.contract import Contract
from contract_scoring.errors import ContractError
from contract_scoring.probing.plan import counterpart
from contract_scoring.verdict import Change, ContractBreak, Score
from harness.check.audit import Audit


class CheckResult(Struct, frozen=True, kw_only=True):
    """With a `base`, `score` holds only what the change introduced and nobody accepted."""

    score: Score
    places: dict[str, tuple[str, int]]  # the file and line of each pointer that is cited
    base: str = ""
    harmful: tuple[Change, ...] = ()  # the edits that fail the check
    accepted: tuple[ContractBreak, ...] = ()
    unaccepted: tuple[ContractBreak, ...] = ()
    audit: Audit | None = None
    is_live: bool = False  # of a service that someone else started

    @property
    def reach(self) -> tuple[int, int]:
        """How many operations were checked, of how many. One that a change broke was checked."""
        coverage, unchecked = self.score.coverage, self.score.unchecked
        known = {*coverage.operations, *coverage.missed_operations, *unchecked}
        missed = unchecked if self.base else coverage.missed_operations
        return len(known) - len(missed), len(known)


def with_min_coverage(check: CheckResult, share: float) -> CheckResult:
    reached, total = check.reach
    if check.score.contract == "unscored" or not total or reached / total >= share:
        return check
    reason = (
        f"{reached} of {total} operations were reached, under the minimum of {share * 100:g}%; "
        "see why the others are unchecked"
    )
    return replace(check, score=replace(check.score, contract="unscored", reason=reason))


def unscored(reason: str, base: str, unchecked: dict[str, str] | None = None) -> CheckResult:
    score = Score(contract="unscored", reason=reason, unchecked=unchecked or {})
    return CheckResult(score=score, places={}, base=base)


def against_base(
    score: Score,
    published: Contract,
    edited: Contract | ContractError,
    base: str,
    accept: Sequence[AcceptedChange] = (),
) -> CheckResult:
    """Here a harmful edit fails by itself, where the matrix only reports it."""
    edits = {
        change: contract_break(accept, change.operation, change.effect, change.pointer)
        for change in (score.edit.changes if score.edit else ())
        if change.effect in HARMFUL
    }
    harmful = tuple(change for change, found in edits.items() if not found.reason)
    if isinstance(edited, Contract):
        probed = {*score.coverage.operations, *score.coverage.missed_operations}
        new = (op.key for op in edited.operations.values() if not counterpart(published, op))
        added = (key for key in new if key not in probed)
        why = "it is new, so no client relies on it yet"
        score = replace(score, unchecked=score.unchecked | dict.fromkeys(added, why))
        score = replace(score, contract="fail") if harmful else score
    else:
        score = replace(score, contract="fail", reason=f"the contract is destroyed: {edited}")
    breaks = dict.fromkeys((*score.breaks, *edits.values()))
    return CheckResult(
        score=score,
        places=places_in(edited if isinstance(edited, Contract) else published, score),
        base=base,
        harmful=harmful,
        accepted=tuple(one for one in breaks if one.reason),
        unaccepted=tuple(one for one in breaks if not one.reason),
    )


def places_in(contract: Contract, score: Score) -> dict[str, tuple[str, int]]:
    pointers = [one.pointer for one in score.findings]
    pointers += [one.pointer for one in (score.edit.changes if score.edit else ())]
    return {pointer: contract.locate(pointer or "#") for pointer in ("", *pointers)}
