"""Why a run failed, in the words that progress, `status` and the report share."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from journal.artifacts import read_transcript
from journal.errors import JournalError
from journal.records import ContractRecord

FailureReason = Literal[
    "unusable reply", "cut off", "patch not applied", "baseline", "acceptance", "limit"
]
FAILURES: dict[FailureReason, str] = {
    "unusable reply": "no reply held a usable file, or the patch was empty",
    "cut off": "the replies ended at the output limit or a full context",
    "patch not applied": "the patch does not fit the files",
    "baseline": "the existing tests fail",
    "acceptance": "the task's hidden tests fail",
    "limit": "the agent ran out of steps, time, memory or room, or a prompt was too large",
}
# Stored records tell these only by how their `reason` starts.
_NO_PATCH: dict[str, FailureReason] = {
    "no usable file": "unusable reply",
    "the patch is empty": "unusable reply",
    "the patch does not apply": "patch not applied",
    "it left over": "limit",
}
_STOPPED = ("the repair prompt of turn", "the agent was stopped")


def has_patch(record: ContractRecord) -> bool:
    """False where the solver gave nothing to apply, so the untouched service was tested."""
    return not record.reason.startswith(tuple(_NO_PATCH))


def failure_of(record: ContractRecord) -> FailureReason | None:
    """The earliest cause. None for a run that passed the tests or was not scored."""
    if record.status != "scored" or record.tests_passed:
        return None
    if record.cut_off and (record.cut_off >= record.turns or not has_patch(record)):
        return "cut off"
    for start, failure in _NO_PATCH.items():
        if record.reason.startswith(start):
            return failure
    if record.reason.startswith(_STOPPED):
        return "limit"
    return "acceptance" if record.baseline_passed else "baseline"


def with_cut_off(folder: Path, record: ContractRecord) -> ContractRecord:
    """A record from before cut-off replies were counted gets the count from its transcript."""
    # A reply that is cut off always earns another turn.
    if record.cut_off is not None or record.turns < 2:
        return record
    try:
        turns = read_transcript(folder, record).turns
    except (JournalError, OSError, ValueError):
        turns = ()  # `show` says what is damaged
    counted = sum(turn.finish == "length" for turn in turns)
    return replace(record, cut_off=counted or int("reply was cut off" in record.reason))


def count_failures(folder: Path, records: Iterable[ContractRecord]) -> dict[str, dict[str, int]]:
    """For each model with a failed run, how many failed for each reason."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        if not record.tests_passed and (failure := failure_of(with_cut_off(folder, record))):
            found[record.model][failure] += 1
    return {model: dict(counts.most_common()) for model, counts in found.items()}
