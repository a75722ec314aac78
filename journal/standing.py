"""Sorts a folder's runs into those that count and those that do not yet."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, NamedTuple

from journal.errors import JournalError
from journal.plan import PLAN, Plan, read_plan
from journal.reader import JOURNAL, Journal, R, read_journal
from journal.records import Record


class RunKey(NamedTuple):
    task: str
    model: str
    condition: str
    seed: int


@dataclass(frozen=True)
class SortedRuns(Generic[R]):
    """Each run is in exactly one list. Only `scored` may enter a figure."""

    folder: Path
    plan: Plan | None
    scored: list[R] = field(default_factory=list)
    unscored: list[R] = field(default_factory=list)  # status "unscored" or "error"
    stale: list[R] = field(default_factory=list)  # attempted on another version of task or model
    outdated: list[R] = field(default_factory=list)  # scored against another version; rescore
    pending: list[RunKey] = field(default_factory=list)
    left_out: list[RunKey] = field(default_factory=list)  # see `Cell.left_out`
    warnings: list[str] = field(default_factory=list)


def read_sorted_runs(
    folder: Path, shape: type[R], suite: str | None = None, plan: Plan | None = None
) -> SortedRuns[R]:
    """Sort by `plan`, or else by the folder's own."""
    if not (folder / JOURNAL).is_file() and not (folder / PLAN).is_file():
        raise JournalError(f"{folder}: holds no {JOURNAL}; name the folder that `--out` wrote.")
    return sort_runs(folder, read_journal(folder, shape, suite), plan or read_plan(folder))


def cut_by_another_context(record: Record, plan: Plan | None) -> bool:
    """A run that fitted its context does not depend on it, so the hashes leave the context out."""
    if record.cut_at_context is None or plan is None or record.model not in plan.models:
        return False
    return plan.models[record.model].context_size not in (None, record.cut_at_context)


def sort_runs(folder: Path, journal: Journal[R], plan: Plan | None) -> SortedRuns[R]:
    standing: SortedRuns[R] = SortedRuns(folder, plan, warnings=list(journal.warnings))
    cells = {(c.task, c.model, c.condition): c for c in plan.cells} if plan else {}

    # Where the plan is silent, the version written last is the current one.
    task_hashes: dict[tuple[str, str], str] = {}
    scoring_hashes: dict[str, str] = {}
    attempt_hashes: dict[tuple[str, str, str], str] = {}
    for record in sorted(journal.latest.values(), key=lambda record: record.finished):
        task_hashes[record.task, record.condition] = record.task_hash
        scoring_hashes[record.task] = record.scoring_hash
        attempt_hashes[record.task, record.model, record.condition] = record.attempt_hash
    for name, task in plan.tasks.items() if plan else ():
        task_hashes.update({(name, condition): h for condition, h in task.task_hashes.items()})
        scoring_hashes[name] = task.scoring_hash

    recorded: set[tuple[str, str, str, int]] = set()
    for record in journal.latest.values():
        key = (record.task, record.model, record.condition)
        if cell := cells.get(key):
            if cell.left_out:
                continue
            attempt_hash = cell.hash_of(record.seed)
        elif record.replays_a_patch:
            attempt_hash = record.attempt_hash
        else:
            attempt_hash = attempt_hashes[key]
        recorded.add((*key, record.seed))
        if (
            record.attempt_hash != attempt_hash
            or record.task_hash != task_hashes[record.task, record.condition]
            or cut_by_another_context(record, plan)
        ):
            standing.stale.append(record)
        elif record.status != "scored":
            standing.unscored.append(record)
        elif record.scoring_hash != scoring_hashes[record.task]:
            standing.outdated.append(record)
        else:
            standing.scored.append(record)
    for key, cell in cells.items():
        missing = standing.left_out if cell.left_out else standing.pending
        missing.extend(RunKey(*key, seed) for seed in cell.seeds if (*key, seed) not in recorded)
    return standing
