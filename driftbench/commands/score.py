"""`driftbench score`: test and score patches that were made elsewhere."""

from pathlib import Path
from typing import Annotated

import typer

from driftbench import options
from driftbench.console import Format, FormatOption


def score(
    predictions: Annotated[
        Path, typer.Argument(help="A file in SWE-bench's format, or a Harbor job's folder.")
    ],
    out: options.Out = Path("results"),
    condition: Annotated[
        str, typer.Option(help="What the agent saw, for predictions that do not say.")
    ] = "editable",
    jobs: options.Jobs = None,
    task_dir: options.TaskDir = None,
    with_shipped: options.WithShipped = False,
    sandbox: options.Sandbox = None,
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Put a file of patches through the same tests, scorer, journal and report."""
    from driftbench.outcome import run_and_report
    from harness.matrix.matrix import Matrix
    from harness.scheduling.scheduler import Options
    from harness.steps.opening import SandboxOptions

    sandbox_options = SandboxOptions(
        options.sandbox_kind(sandbox), jobs, scheduler, cache=not no_cache
    )
    matrix = Matrix.from_predictions(
        predictions, condition, out or Path(), task_dir, sandbox_options, with_shipped
    )
    raise typer.Exit(run_and_report(matrix, Options(), output_format))


def register(app: typer.Typer) -> None:
    app.command()(score)
