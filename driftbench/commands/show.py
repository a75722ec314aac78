"""`driftbench show`: one run."""

from pathlib import Path
from typing import Annotated

import typer

from driftbench.console import Format, FormatOption, say, say_json


def show(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A result folder.")],
    run_id: Annotated[str, typer.Argument(metavar="RUN_ID", help="The id, or its start.")],
    form: FormatOption = Format.TABLE,
    full: Annotated[
        bool, typer.Option("--full", help="Add the prompts and test output, and shorten nothing.")
    ] = False,
) -> None:
    """Show one run: its instruction, findings, patch and transcript."""
    from msgspec.structs import asdict

    from reports.detail import read_detail
    from reports.show import find_run, render_run

    run = find_run(folder, run_id)
    detail = read_detail(run)
    if form is Format.JSON:
        say_json({"record": run.record, **asdict(detail)})
    else:
        say(render_run(run, detail, full=full))


def register(app: typer.Typer) -> None:
    app.command()(show)
