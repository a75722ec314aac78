"""Reads result folders into one list of runs."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from journal.errors import JournalError
from journal.failures import failure_of, with_cut_off
from journal.plan import Plan, read_plan
from journal.reader import JOURNAL
from journal.records import ContractRecord
from journal.standing import read_sorted_runs
from reports.figures import Disagreement
from reports.layout.text import listed
from reports.selection import EVERYTHING, Folder, Selection, select, set_of
from reports.versions import refuse_mixed

SUITE = "contract"
State = Literal["scored", "unscored", "stale", "outdated", "pending", "left_out"]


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
    folders: Sequence[Folder]
    warnings: list[str]
    duplicates: list[Disagreement]

    @property
    def plans(self) -> dict[Path, Plan | None]:
        return {one.folder: one.plan for one in self.folders}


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


def verdict(record: ContractRecord) -> str:
    """All of a scored run that the main figures rest on."""
    if failure := failure_of(record):
        return f"failed: {failure}"
    classes = sorted({f.drift_class for f in record.findings if f.surface == "published"})
    words = f"broke {' '.join(classes)}".strip() if record.contract == "fail" else "kept"
    return words + ", destroyed" * (record.contract_edit == "destroyed")


def disagreement(run: ReportedRun, other: ReportedRun) -> Disagreement | None:
    assert run.record and other.record
    ours, theirs = verdict(run.record), verdict(other.record)
    if ours == theirs:
        return None
    return Disagreement(run.subject.label, run.task, run.condition, run.seed, ours, theirs)


def read_folders(paths: Sequence[Path]) -> list[Folder]:
    return [_read(path) for path in {path.resolve(): path for path in paths}.values()]


def collect(paths: Sequence[Path], selection: Selection = EVERYTHING) -> Collected:
    return merge(select(read_folders(paths), selection))


def merge(folders: Sequence[Folder]) -> Collected:
    refuse_mixed(folders)
    warnings = [warning for folder in folders for warning in folder.warnings]
    kept: dict[Hashable, ReportedRun] = {}
    set_aside: list[ReportedRun] = []
    for run in (run for folder in folders for run in _runs(folder)):
        other = kept.setdefault(run[:4], run)
        if other is not run:
            kept[run[:4]], older = sorted((other, run), key=_precedence, reverse=True)
            set_aside += [older] * (older.state == "scored")
    if set_aside:
        warnings.append(
            "Runs recorded more than once (same task, model, condition and seed): "
            f"{len(set_aside):,}. Each counts once, by its latest record."
        )
    if differing := [d for run in set_aside if (d := disagreement(kept[run[:4]], run))]:
        where = (f"{d.task}, {d.label}, {d.condition}, seed {d.seed}" for d in differing)
        warnings.append(f"Duplicates that disagree: {len(differing):,} ({listed(where, 1)}).")
    return Collected(list(kept.values()), folders, warnings, differing)


def _precedence(run: ReportedRun) -> tuple[bool, bool, str]:
    return run.state == "scored", run.record is not None, run.record.finished if run.record else ""


def _read(folder: Path) -> Folder:
    if folder.is_file():
        raise JournalError(f"{folder}: is a file; name the folder that `--out` wrote.")
    if (suite := suite_of(folder)) != SUITE:
        raise JournalError(
            f'{folder}: holds the "{suite}" suite; use `driftbench {suite} report {folder}`.'
        )
    return read_sorted_runs(folder, ContractRecord, SUITE)


def _subject(model: str, solver: str, control: bool) -> Subject:
    return Subject(control or model.startswith("control:"), solver, model)


def _runs(standing: Folder) -> Iterator[ReportedRun]:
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
            its_set, whole = set_of(standing, r.task, r.set), with_cut_off(folder, r)
            yield ReportedRun(subject, r.task, r.condition, r.seed, its_set, actual, folder, whole)
    models = standing.plan.models if standing.plan else {}
    missing: tuple[State, ...] = ("pending", "left_out")
    for state, keys in zip(missing, (standing.pending, standing.left_out), strict=True):
        for task, model, condition, seed in keys:
            planned = models.get(model)
            solver, control = (planned.solver, planned.control) if planned else ("fixed", False)
            subject, its_set = _subject(model, solver, control), set_of(standing, task)
            yield ReportedRun(subject, task, condition, seed, its_set, state, folder, None)
