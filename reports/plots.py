"""The plots of a report, by the names that `report --figure` takes."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlencode

from reports import paired_tables, tables
from reports.figures import CLASSES, CellFigures, Figures, by_set
from reports.layout.panels import Bar, Panels
from reports.layout.svg import BarGrid, Estimate, IntervalPlot, Plot, Shares
from reports.layout.text import UNDEFINED, counted, percent, points, points_span, span
from reports.ordering import SETS, condition_number, condition_order
from reports.stats.paired import PairedDifference
from reports.wording import DOUBTS, in_set

_RATE_TICKS = [(n / 4, percent(n / 4)) for n in range(5)]
_SETS_TITLE = "Test-passing patches that broke the contract (SCBR), by set and condition"


def runs_link(**filters: str) -> str:
    """The page's list of runs, filtered."""
    return f"#runs?{urlencode(filters)}"


def build_plots(figures: Figures, *, links: bool) -> dict[str, Plot]:
    """Only the plots that have something to show. `links` ties their rows to the page's runs."""
    plots: dict[str, Plot] = {}
    if against := figures.against:
        rows = [
            (in_set(c.label, c.set, figures.sets), c.condition, c.difference) for c in against.cells
        ]
        plots["against"] = _paired_plot(f"SCBR here less SCBR in {against.folder}, in points", rows)
    for name, group in tables.groups(figures.cells).items():
        plots[name] = _rate_plot(name, group, figures, links)
    for family, members in figures.families.items():
        rows = [(*paired_tables.pair_names(c), c.difference) for c in members]
        plots[figures.plot_name(family)] = _paired_plot(paired_tables.title(family, figures), rows)
    for name, cells in by_set([cell for cell in figures.cells if cell.runs]).items():
        plots[figures.in_set_name(name, "profile")] = _profile_plot(cells, figures, links)
    return plots


def _link(cell: CellFigures, links: bool, **filters: str) -> str:
    where = {"model": cell.label, "condition": cell.condition, "set": cell.set}
    return runs_link(**where, **filters) if links else ""


def _rate_row(cell: CellFigures, links: bool) -> Estimate:
    text = f"{percent(cell.scbr)} ({span(cell.scbr_interval)}), {cell.broken} of {cell.passing}"
    if cell.scbr is None:
        text = "undefined: " + ("no run passed the tests" if cell.runs else "no scored run")
    return Estimate(
        cell.label,
        cell.condition,
        cell.scbr,
        cell.scbr_interval,
        text,
        condition_number(cell.condition),
        link=_link(cell, links),
        outer=cell.by_service.scbr,
    )


def _rate_plot(group: str, cells: Sequence[CellFigures], figures: Figures, links: bool) -> Plot:
    sets = by_set(cells)
    title = f"{tables.GROUP_TITLES[group]}, with 95% intervals"
    if len(sets) == 1:
        rows = [_rate_row(cell, links) for cell in cells]
        return IntervalPlot(in_set(title, cells[0].set, figures.sets), rows, _RATE_TICKS)
    if len({cell.condition for cell in cells}) == 1 < len({cell.label for cell in cells}):
        rows = [
            replace(_rate_row(c, links), group=f"{c.set}, {c.condition}", label=c.label)
            for c in cells
        ]
        return IntervalPlot(title, rows, _RATE_TICKS)
    rows = [replace(_rate_row(c, links), group=f"{c.set}: {c.label}") for c in cells]
    return Panels(
        _SETS_TITLE if group == "scbr" else title,
        [
            Bar(c.set, _rate_row(c, links), percent(c.scbr), f"{c.broken} of {c.passing}")
            for c in sorted(cells, key=lambda cell: cell.label)
        ],
        {name: SETS.get(name, "") for name in sets},
        {n: sorted({c.condition for c in part}, key=condition_order) for n, part in sets.items()},
        IntervalPlot(title, rows, _RATE_TICKS),
    )


def _paired_plot(title: str, pairs: Sequence[tuple[str, str, PairedDifference]]) -> IntervalPlot:
    rows = []
    for group, label, d in pairs:
        text = f"undefined: {counted(d.tasks, 'paired task')}"
        if d.value is not None:
            why = f": {DOUBTS[d.unclear_because].short}" if d.unclear_because else ""
            only = " by task only" if d.by_service.interval and not d.by_service.separated else ""
            verdict = f"differ{only}" if d.separated else f"unclear{why}"
            text = f"{points(d.value)} ({points_span(d.interval)}), {verdict}"
        outer = d.by_service.interval
        rows.append(
            Estimate(group, label, d.value, d.interval, text, 1, not d.separated, outer=outer)
        )
    ends = [abs(end) for row in rows for end in (*(row.interval or ()), *(row.outer or ()))]
    reach = next(limit for limit in (0.2, 0.4, 0.6, 0.8, 1) if max(ends, default=1) <= limit)
    return IntervalPlot(title, rows, [(n * reach / 2, points(n * reach / 2)) for n in range(-2, 3)])


def _profile_plot(cells: Sequence[CellFigures], figures: Figures, links: bool) -> BarGrid:
    shown = tables.shown_classes(cells)
    most = max((max(c.classes.values()) / c.passing for c in cells if c.passing), default=1)
    full = next(limit for limit in (0.1, 0.25, 0.5, 1) if most <= limit)

    def part(cell: CellFigures, name: str) -> tuple[float | None, str, str]:
        count = cell.classes[name]
        if not cell.passing or (name == "D6" and not cell.laundering_rate and not count):
            return None, UNDEFINED, ""
        link = _link(cell, links and count > 0, drift=name)
        return count / cell.passing / full, percent(count / cell.passing), link

    title = f"Share of test-passing runs with each class of drift (a full bar is {percent(full)})"
    return BarGrid(
        in_set(title, cells[0].set, figures.sets),
        [(heading, CLASSES[name]) for name, heading in shown.items()],
        [
            Shares(c.label, c.condition, [part(c, n) for n in shown], condition_number(c.condition))
            for c in cells
        ],
    )
