"""The report as one HTML file that opens offline."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from math import ceil
from pathlib import Path
from typing import NamedTuple

from journal.disk import write_whole
from reports import tables, wording
from reports.cells import broken, laundered, scored
from reports.figures import families
from reports.layout.page import render_page
from reports.layout.text import UNDEFINED, counted
from reports.page_data import grid_tasks, page_data
from reports.plots import build_plots, runs_link
from reports.runs import ReportedRun
from reports.summary import Report

_SHADES = 4


class Square(NamedTuple):
    """One task under one model and condition."""

    text: str
    shade: str
    laundered: bool = False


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
        families=families(figures.comparisons),
        wording=wording,
        tables=tables,
        counted_cells=counted_cells,
        plots=build_plots(figures, links=True),
        grid=_grid(report.runs),
        grid_models=Counter(cell.label for cell in cells),
        data=page_data(report),
        runs_link=runs_link,
    )


def _grid(columns: Sequence[Sequence[ReportedRun]]) -> dict[str, list[Square | None]]:
    tasks = grid_tasks(columns)
    grid: dict[str, list[Square | None]] = {task: [None] * len(columns) for task in tasks}
    for column, runs in enumerate(columns):
        for task, group in groupby(runs, key=lambda run: run.task):
            grid[task][column] = _square(list(group))
    return grid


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
