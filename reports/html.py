"""The report as one HTML file that opens offline."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from pathlib import Path
from typing import NamedTuple

from journal.disk import write_whole
from reports import paired_tables, tables, wording
from reports.cells import broken, laundered, scored
from reports.figures import CellFigures, by_set
from reports.layout.page import render_page
from reports.layout.text import UNDEFINED, counted
from reports.page_data import page_data
from reports.plots import build_plots, runs_link
from reports.runs import ReportedRun
from reports.summary import Report
from reports.supplements import supplements

_SHADES = 4


class Square(NamedTuple):
    """One task under one model and condition."""

    text: str
    shade: str
    laundered: bool = False


class Grid(NamedTuple):
    """The tasks of one set."""

    cells: Sequence[CellFigures]
    models: Counter[str]  # how many columns each takes
    rows: dict[str, list[Square | None]]


def write_html(report: Report, path: Path) -> None:
    write_whole(path, render_html(report).encode())


def render_html(report: Report) -> str:
    figures = report.figures
    cells = figures.cells
    counted_cells = [cell for cell in cells if cell.runs]
    models = Counter(control for control, _ in {(c.control, c.label) for c in counted_cells})
    extent = (
        (sum(cell.runs for cell in cells), "scored run"),
        (len(figures.provenance.tasks), "task"),
        (models[False], "model"),
        (models[True], "calibration control"),
    )
    return render_page(
        "reports",
        "report.html",
        "report.js",
        figures=figures,
        extent=[counted(*part) for part in extent if part[0]],
        by_set=by_set,
        supplements=supplements(figures),
        paired_tables=paired_tables,
        wording=wording,
        tables=tables,
        counted_cells=counted_cells,
        plots=build_plots(figures, links=True),
        grids=list(_grids(report)),
        data=page_data(report),
        runs_link=runs_link,
    )


def _grids(report: Report) -> Iterator[Grid]:
    columns = zip(report.figures.cells, report.runs, strict=True)
    for _, members in groupby(columns, key=lambda column: column[0].set):
        cells, runs = zip(*members, strict=True)
        tasks = sorted({run.task for column in runs for run in column})
        rows: dict[str, list[Square | None]] = {task: [None] * len(cells) for task in tasks}
        for number, column in enumerate(runs):
            for task, group in groupby(column, key=lambda run: run.task):
                rows[task][number] = _square(list(group))
        yield Grid(cells, Counter(cell.label for cell in cells), rows)


def _square(runs: Sequence[ReportedRun]) -> Square | None:
    records = scored(runs)
    passing = [record for record in records if record.tests_passed]
    if not records:
        return Square("?", "none") if any(run.record for run in runs) else None
    if not passing:
        return Square(UNDEFINED, "none")
    count = sum(map(broken, passing))
    shade = ceil(count / len(passing) * _SHADES)
    return Square(f"{count}/{len(passing)}", str(shade), any(map(laundered, passing)))
