"""`driftbench report`: the figures of one or more result folders."""

from pathlib import Path
from typing import Annotated

import typer

from driftbench.console import Format, FormatOption, say, say_json


def report(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR...", help="Result folders.")],
    form: FormatOption = Format.TABLE,
) -> None:
    """Report SCBR, paired comparisons and drift profiles, from the journal alone."""
    from reports.summary import build_report
    from reports.terminal import render_terminal

    built = build_report(folders)
    if form is Format.JSON:
        say_json(built.figures)
    else:
        say(render_terminal(built))


def register(app: typer.Typer) -> None:
    app.command()(report)
