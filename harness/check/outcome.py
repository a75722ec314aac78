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
        added = (op.key for op in edited.operations.values() if not counterpart(published, op))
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
