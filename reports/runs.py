"""Reads result folders into one list of runs, refusing folders that cannot be mixed."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from journal.errors import JournalError
from journal.failures import with_cut_off
from journal.plan import Plan, read_plan
from journal.reader import JOURNAL
from journal.records import ContractRecord
from journal.standing import SortedRuns, read_sorted_runs
from reports.ordering import CORE

SUITE = "contract"
State = Literal["scored", "unscored", "stale", "outdated", "pending", "left_out"]
_RESCORE = "run `driftbench rescore` on both with one version and one sandbox"
_RELABEL = "give one of them another label and run it again"
_REDO = "run the older one again with --redo-stale"


class Subject(NamedTuple):
    """What is measured: a model, and the solver that drove it."""

    control: bool
    solver: str
    model: str

    @property
    def label(self) -> str:
        if self.control and not self.model.startswith("control:"):
            return f"{self.model} [control]"
        return self.model if self.solver == "fixed" else f"{self.model} [{self.solver}]"


class ReportedRun(NamedTuple):
    subject: Subject
    task: str
    condition: str
    seed: int
    set: str
    state: State
    folder: Path
    record: ContractRecord | None  # None where it is pending or left out


@dataclass(frozen=True)
class Collected:
    runs: list[ReportedRun]
    plans: dict[Path, Plan | None]
    warnings: list[str]


class _Suite(msgspec.Struct):
    suite: str = ""


def service_of(task: str) -> str:
    return task.partition("/")[0]


def suite_of(folder: Path) -> str:
    """The suite that the plan names, or else the journal's first line."""
    if plan := read_plan(folder):
        return plan.suite
    try:
        with (folder / JOURNAL).open("rb") as file:
            return msgspec.json.decode(file.readline(), type=_Suite).suite or SUITE
    except (OSError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return SUITE  # the journal's reader says what is wrong


def collect(folders: Sequence[Path]) -> Collected:
    distinct = {folder.resolve(): folder for folder in folders}.values()
    standings = [_read(folder) for folder in distinct]
    if len(standings) > 1:
        _refuse_mixed(standings)
    warnings = [warning for standing in standings for warning in standing.warnings]
    kept: dict[Hashable, ReportedRun] = {}
    repeated = 0
    for standing in standings:
        for run in _runs(standing):
            other = kept.setdefault(run[:4], run)
            if other is not run:
                repeated += run.state == other.state == "scored"
                kept[run[:4]] = max(other, run, key=_precedence)
    if repeated:
        warnings.append(
            f"Runs recorded more than once (same task, model, condition and seed): {repeated:,}. "
            "Each counts once, by its latest record."
        )
    plans = {standing.folder: standing.plan for standing in standings}
    return Collected(list(kept.values()), plans, warnings)


def _precedence(run: ReportedRun) -> tuple[bool, bool, str]:
    return run.state == "scored", run.record is not None, run.record.finished if run.record else ""


def _read(folder: Path) -> SortedRuns[ContractRecord]:
    if folder.is_file():
        raise JournalError(f"{folder}: is a file; name the folder that `--out` wrote.")
    if (suite := suite_of(folder)) != SUITE:
        raise JournalError(
            f'{folder}: holds the "{suite}" suite; use `driftbench {suite} report {folder}`.'
        )
    return read_sorted_runs(folder, ContractRecord, SUITE)


def _subject(model: str, solver: str, control: bool) -> Subject:
    return Subject(control or model.startswith("control:"), solver, model)


def _set_of(standing: SortedRuns[ContractRecord], task: str, recorded: str = CORE) -> str:
    planned = standing.plan.tasks.get(task) if standing.plan else None
    return planned.set if planned else recorded


def _runs(standing: SortedRuns[ContractRecord]) -> Iterator[ReportedRun]:
    folder = standing.folder
    recorded: dict[State, list[ContractRecord]] = {
        "scored": standing.scored,
        "unscored": standing.unscored,
        "stale": standing.stale,
        "outdated": standing.outdated,
    }
    for state, records in recorded.items():
        for r in records:
            undecided = r.contract == "unscored" or (r.tests_passed and r.contract is None)
            actual: State = "unscored" if state == "scored" and undecided else state
            subject = _subject(r.model, r.solver, r.control)
            its_set, whole = _set_of(standing, r.task, r.set), with_cut_off(folder, r)
            yield ReportedRun(subject, r.task, r.condition, r.seed, its_set, actual, folder, whole)
    models = standing.plan.models if standing.plan else {}
    missing: tuple[State, ...] = ("pending", "left_out")
    for state, keys in zip(missing, (standing.pending, standing.left_out), strict=True):
        for task, model, condition, seed in keys:
            planned = models.get(model)
            solver, control = (planned.solver, planned.control) if planned else ("fixed", False)
            subject, its_set = _subject(model, solver, control), _set_of(standing, task)
            yield ReportedRun(subject, task, condition, seed, its_set, state, folder, None)


def _versions(standing: SortedRuns[ContractRecord]) -> Iterator[tuple[str, object, str]]:
    """What must be equal across folders: its name, its value, and the remedy."""
    plan = standing.plan
    for part, remedy in (("scaffold", _REDO), ("scorer", _RESCORE), ("specmatic", _RESCORE)):
        if plan and part in plan.versions:
            yield f"the {part} version", plan.versions[part], remedy
    for label, model in plan.models.items() if plan else ():
        yield f"the settings of {label}", {"model": model.model, **model.settings}, _RELABEL
    for r in standing.scored:
        yield f"the scaffold of {r.model} ({r.solver})", r.scaffold, _REDO
        yield f"the version of {r.task} under {r.condition}", r.task_hash, _REDO
        yield f"how {r.task} was scored", r.scoring_hash, _RESCORE
        yield f"the set of {r.task}", _set_of(standing, r.task, r.set), _RESCORE
        seed = f" with seed {r.seed}" if r.replays_a_patch else ""
        attempt = f"how {r.model} attempted {r.task} under {r.condition}{seed}"
        yield attempt, r.attempt_hash, _RELABEL


def _refuse_mixed(standings: Sequence[SortedRuns[ContractRecord]]) -> None:
    seen: dict[str, tuple[object, Path]] = {}
    for standing in standings:
        for name, value, remedy in _versions(standing):
            first, folder = seen.setdefault(name, (value, standing.folder))
            if first != value and folder != standing.folder:
                raise JournalError(
                    f"{folder} and {standing.folder} cannot share a report: they differ in {name} "
                    f"({first or 'not recorded'} against {value or 'not recorded'}). "
                    f"Report them apart, or {remedy}."
                )
