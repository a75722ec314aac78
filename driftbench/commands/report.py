"""`driftbench report`: the figures of one or more result folders."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from driftbench import report_options as shared
from driftbench.console import deliver
from driftbench.options import Seeds

if TYPE_CHECKING:
    from reports.summary import Report


class ReportFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MD = "md"
    HTML = "html"
    SVG = "svg"
    TEX = "tex"


def report(
    folders: shared.Folders,
    form: Annotated[
        ReportFormat | None,
        typer.Option("--format", help="By default, what --output's suffix says, or else table."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
    ] = None,
    figure: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The SVG to draw: scbr, conditions, models, profile..."),
    ] = None,
    table: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="One table alone: summary, scbr, failures..."),
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help="Add breakdowns and provenance to a table or tex.")
    ] = False,
    against: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Compare with this folder, run by run.")
    ] = None,
    audit: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Marks saved from `driftbench audit`. Repeatable."),
    ] = None,
    models: shared.Models = None,
    tasks: shared.Tasks = None,
    conditions: shared.Conditions = None,
    sets: shared.Sets = None,
    seeds: Seeds = None,
    labels: shared.Labels = None,
) -> None:
    """Report SCBR, paired comparisons and drift profiles, with no model and no Docker."""
    from reports.paper import render_table
    from reports.summary import build_report

    form = shared.choose_format(form, output, ReportFormat.SVG if figure else ReportFormat.TABLE)
    if figure and form is not ReportFormat.SVG:
        raise typer.BadParameter("it needs --format svg.", param_hint="--figure")
    if table and form not in (ReportFormat.TABLE, ReportFormat.MD, ReportFormat.TEX):
        raise typer.BadParameter("it needs --format table, md or tex.", param_hint="--table")
    selection = shared.selection(models, tasks, conditions, sets, seeds, labels)
    built = build_report(folders, selection, against, audit or ())
    text = render_table(built, table, form) if table else _render(built, form, figure, full)
    holds_warnings = form is ReportFormat.TABLE and not table
    deliver(text, output, built.figures.warnings, for_terminal=holds_warnings)


def _render(built: "Report", form: ReportFormat, figure: str | None, full: bool) -> str:
    from reports import exports, html, paper, terminal

    renderers = {
        ReportFormat.TABLE: lambda: terminal.render_terminal(built, full=full) + "\n",
        ReportFormat.JSON: lambda: exports.render_json(built),
        ReportFormat.CSV: lambda: exports.render_runs_csv(built),
        ReportFormat.MD: lambda: paper.render_markdown(built),
        ReportFormat.TEX: lambda: paper.render_latex(built, full=full),
        ReportFormat.HTML: lambda: html.render_html(built),
        ReportFormat.SVG: lambda: exports.render_svg(built, figure),
    }
    return renderers[form]()


def register(app: typer.Typer) -> None:
    app.command()(report)
