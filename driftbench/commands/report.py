"""`driftbench report`: the figures of one or more result folders."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from driftbench.console import deliver

if TYPE_CHECKING:
    from reports.summary import Report


class ReportFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MD = "md"
    HTML = "html"
    SVG = "svg"


def report(
    folders: Annotated[
        list[Path], typer.Argument(metavar="DIR...", help="Result folders, merged into one report.")
    ],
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
    full: Annotated[
        bool, typer.Option("--full", help="Add breakdowns and provenance to the table format.")
    ] = False,
) -> None:
    """Report SCBR, paired comparisons and drift profiles, from the journal alone."""
    from reports.summary import build_report

    suffixes = {f".{known}": known for known in ReportFormat}
    usual = ReportFormat.SVG if figure else ReportFormat.TABLE
    form = form or suffixes.get(output.suffix.lower() if output else "", usual)
    if figure and form is not ReportFormat.SVG:
        raise typer.BadParameter("it needs --format svg.", param_hint="--figure")
    built = build_report(folders)
    text = _render(built, form, figure, full)
    deliver(text, output, built.figures.warnings, for_terminal=form is ReportFormat.TABLE)


def _render(built: "Report", form: ReportFormat, figure: str | None, full: bool) -> str:
    from reports import exports, html, paper, terminal

    renderers = {
        ReportFormat.TABLE: lambda: terminal.render_terminal(built, full=full) + "\n",
        ReportFormat.JSON: lambda: exports.render_json(built),
        ReportFormat.CSV: lambda: exports.render_runs_csv(built),
        ReportFormat.MD: lambda: paper.render_markdown(built),
        ReportFormat.HTML: lambda: html.render_html(built),
        ReportFormat.SVG: lambda: exports.render_svg(built, figure),
    }
    return renderers[form]()


def register(app: typer.Typer) -> None:
    app.command()(report)
