"""From result folders to a report: read, count, compare, word."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from journal.plan import Plan
from reports.cautions import cautions
from reports.cells import CellKey, build_cell, scored, tally
from reports.comparisons import compare_cells
from reports.figures import Figures
from reports.ordering import condition_order, set_order
from reports.provenance import build_provenance
from reports.runs import SUITE, ReportedRun, collect
from reports.wording import headline


@dataclass(frozen=True)
class Report:
    figures: Figures
    runs: Sequence[Sequence[ReportedRun]]  # for each of `figures.cells`, its runs by task and seed
    plans: Mapping[Path, Plan | None]


def build_report(folders: Sequence[Path]) -> Report:
    """Raises JournalError."""
    collected = collect(folders)
    groups: dict[CellKey, list[ReportedRun]] = defaultdict(list)
    for run in collected.runs:
        groups[CellKey(run.set, run.subject, run.condition)].append(run)
    keys = sorted(groups, key=lambda k: (set_order(k.set), k.subject, condition_order(k.condition)))
    runs = {key: sorted(groups[key], key=lambda run: (run.task, run.seed)) for key in keys}
    tallies = {key: tally(scored(runs[key])) for key in keys}
    cells = tuple(build_cell(runs[key], tallies[key]) for key in keys)
    provenance = build_provenance(collected)
    figures = Figures(
        suite=SUITE,
        headline=headline(cells),
        warnings=tuple(cautions(collected, provenance)),
        cells=cells,
        comparisons=compare_cells(tallies, pooled=False),
        pooled_comparisons=compare_cells(tallies, pooled=True),
        provenance=provenance,
    )
    return Report(figures, list(runs.values()), collected.plans)
