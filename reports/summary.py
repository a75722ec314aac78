"""From result folders to a report: read, count, compare, word."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from journal.errors import JournalError
from journal.plan import Plan
from reports.audit import audit_figures, read_marks
from reports.cautions import cautions
from reports.cells import CellKey, build_cell, cell_order, scored, tally
from reports.comparisons import compare_cells
from reports.figures import Figures
from reports.provenance import build_provenance
from reports.replication import Match, compare_runs, match_runs
from reports.runs import SUITE, ReportedRun, merge, read_folders
from reports.selection import EVERYTHING, Selection, select
from reports.wording import headline


@dataclass(frozen=True)
class Report:
    figures: Figures
    runs: Sequence[Sequence[ReportedRun]]  # for each of `figures.cells`, its runs by task and seed
    plans: Mapping[Path, Plan | None]
    matches: Sequence[Match]  # with the runs of the folder that it is set against


def build_report(
    folders: Sequence[Path],
    selection: Selection = EVERYTHING,
    against: Path | None = None,
    marks: Sequence[Path] = (),
) -> Report:
    """Raises JournalError."""
    if against and against.resolve() in map(Path.resolve, folders):
        raise JournalError(f"{against}: is in the report itself; give --against another folder.")
    read = select(read_folders([*folders, *filter(None, [against])]), selection)
    other = merge([read.pop()]) if against else None
    collected = merge(read)
    matches = match_runs(collected, other) if other else []
    groups: dict[CellKey, list[ReportedRun]] = defaultdict(list)
    for run in collected.runs:
        groups[CellKey(run.set, run.subject, run.condition)].append(run)
    keys = sorted(groups, key=cell_order)
    runs = {key: sorted(groups[key], key=lambda run: (run.task, run.seed)) for key in keys}
    tallies = {key: tally(scored(runs[key])) for key in keys}
    cells = tuple(build_cell(runs[key], tallies[key]) for key in keys)
    provenance = build_provenance(collected, selection.filters())
    figures = Figures(
        suite=SUITE,
        headline=headline(cells),
        warnings=(*cautions(collected, provenance), *(other.warnings if other else ())),
        cells=cells,
        comparisons=compare_cells(tallies, pooled=False),
        pooled_comparisons=compare_cells(tallies, pooled=True),
        duplicates=tuple(collected.duplicates),
        against=compare_runs(collected, other, matches) if other else None,
        audit=audit_figures(collected, [read_marks(path) for path in marks]) if marks else None,
        provenance=provenance,
    )
    return Report(figures, list(runs.values()), collected.plans, matches)
