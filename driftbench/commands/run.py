"""`driftbench run`: run or resume a matrix, then report it."""

from typing import Annotated

import typer

from driftbench import options
from driftbench.console import Format, FormatOption, split_list


def run(
    models: options.Models = None,
    tasks: options.Tasks = None,
    sets: options.Sets = None,
    conditions: Annotated[
        str | None, typer.Option(help="Any of hidden, read-only, editable, gated and cautioned.")
    ] = None,
    scaffold: Annotated[
        str | None,
        typer.Option(help="fixed: whole files in a reply. shell: commands. [default: fixed]"),
    ] = None,
    seeds: options.Seeds = None,
    out: options.Out = None,
    jobs: options.Jobs = None,
    config: options.Config = None,
    task_dir: options.TaskDir = None,
    with_shipped: options.WithShipped = False,
    sandbox: options.Sandbox = None,
    scheduler: options.Scheduler = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Estimate the runs, calls and tokens; run nothing.")
    ] = False,
    wait: options.Wait = False,
    redo_stale: options.RedoStale = False,
    no_cache: options.NoCache = False,
    max_calls: options.MaxCalls = None,
    max_tokens: options.MaxTokens = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Run or resume a matrix of tasks, models, conditions and seeds."""
    from driftbench.outcome import run_and_report, show_status
    from harness.config import load_config
    from harness.matrix.matrix import Matrix
    from harness.steps.opening import SandboxOptions

    settings = load_config(config)
    matrix = Matrix.from_config(
        settings,
        SandboxOptions(options.sandbox_kind(sandbox), jobs, scheduler, cache=not no_cache),
        models=split_list(models),
        tasks=split_list(tasks),
        sets=split_list(sets),
        conditions=split_list(conditions),
        scaffold=scaffold,
        seeds=seeds,
        out=out,
        task_dir=task_dir,
        with_shipped=with_shipped,
    )
    if dry_run:
        show_status(matrix.forecast(redo_stale=redo_stale), output_format)
        return
    chosen = settings.options(wait, redo_stale, max_calls, max_tokens)
    raise typer.Exit(run_and_report(matrix, chosen, output_format))


def register(app: typer.Typer) -> None:
    app.command()(run)
