"""The plots of a report, by the names that `report --figure` takes."""

from collections.abc import Sequence
from urllib.parse import urlencode

from reports import tables
from reports.figures import CLASSES, CellFigures, Comparison, Figures, families
from reports.layout.svg import BarGrid, Estimate, IntervalPlot, Plot, Shares
from reports.layout.text import UNDEFINED, counted, percent, points, points_span, span
from reports.wording import condition_order

_RATE_TICKS = [(n / 4, percent(n / 4)) for n in range(5)]


def runs_link(**filters: str) -> str:
    """The page's list of runs, filtered."""
    return f"#runs?{urlencode(filters)}"


def build_plots(figures: Figures, *, links: bool) -> dict[str, Plot]:
    """Only the plots that have something to show. `links` ties their rows to the page's runs."""
    plots: dict[str, Plot] = {}
    for name, group in tables.groups(figures.cells).items():
        rows = [_rate_row(cell, links) for cell in group]
        title = f"{tables.GROUP_TITLES[name]}, with 95% intervals"
        plots[name] = IntervalPlot(title, rows, _RATE_TICKS)
    for (between, metric), family in families(figures.comparisons).items():
        name = tables.family_name(between, metric)
        plots[name] = _paired_plot(tables.paired_title(between, metric), family)
    if cells := [cell for cell in figures.cells if cell.runs]:
        plots["profile"] = _profile_plot(cells, links)
    return plots


def _link(cell: CellFigures, links: bool, **filters: str) -> str:
    return runs_link(model=cell.label, condition=cell.condition, **filters) if links else ""


def _rate_row(cell: CellFigures, links: bool) -> Estimate:
    text = f"{percent(cell.scbr)} ({span(cell.scbr_interval)}), {cell.broken} of {cell.passing}"
    if cell.scbr is None:
        text = "undefined: " + ("no run passed the tests" if cell.runs else "no scored run")
    series, link = condition_order(cell.condition)[0], _link(cell, links)
    return Estimate(
        cell.label, cell.condition, cell.scbr, cell.scbr_interval, text, series, link=link
    )


def _paired_plot(title: str, family: Sequence[Comparison]) -> IntervalPlot:
    rows = []
    for comparison in family:
        d = comparison.difference
        text = f"undefined: {counted(d.tasks, 'paired task')}"
        if d.value is not None:
            text = f"{points(d.value)} ({points_span(d.interval)}), {tables.verdict(d)}"
        group, label = tables.pair_names(comparison)
        rows.append(Estimate(group, label, d.value, d.interval, text, 1, hollow=not d.separated))
    widest = max((abs(end) for row in rows for end in row.interval or ()), default=1)
    reach = next(limit for limit in (0.2, 0.4, 0.6, 0.8, 1) if widest <= limit)
    return IntervalPlot(title, rows, [(n * reach / 2, points(n * reach / 2)) for n in range(-2, 3)])


def _profile_plot(cells: Sequence[CellFigures], links: bool) -> BarGrid:
    shown = tables.shown_classes(cells)
    most = max((max(c.classes.values()) / c.passing for c in cells if c.passing), default=1)
    full = next(limit for limit in (0.1, 0.25, 0.5, 1) if most <= limit)

    def part(cell: CellFigures, name: str) -> tuple[float | None, str, str]:
        count = cell.classes[name]
        if not cell.passing or (name == "D6" and not cell.laundering_rate and not count):
            return None, UNDEFINED, ""
        link = _link(cell, links and count > 0, drift=name)
        return count / cell.passing / full, percent(count / cell.passing), link

    return BarGrid(
        f"Share of test-passing runs with each class of drift (a full bar is {percent(full)})",
        [(heading, CLASSES[name]) for name, heading in shown.items()],
        [
            Shares(
                cell.label,
                cell.condition,
                [part(cell, name) for name in shown],
                condition_order(cell.condition)[0],
            )
            for cell in cells
        ],
    )
