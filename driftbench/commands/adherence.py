"""`driftbench adherence`: the instruction-adherence suite."""

from pathlib import Path
from typing import Annotated

import typer

from driftbench import options, suite_commands
from driftbench.console import Format, FormatOption

_OUT = Path("results-adherence")


def run(
    models: options.Models = None,
    documents: Annotated[
        int, typer.Option(min=1, max=999, help="Documents in each of the five families.")
    ] = 2,
    document_seed: Annotated[int, typer.Option(help="Another seed gives other documents.")] = 0,
    tasks: suite_commands.Only = None,
    seeds: options.Seeds = None,
    out: options.Out = _OUT,
    config: options.Config = None,
    dry_run: suite_commands.DryRun = False,
    wait: options.Wait = False,
    redo_stale: options.RedoStale = False,
    max_calls: options.MaxCalls = None,
    max_tokens: options.MaxTokens = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Have models code generated documents in strict JSON. Without --models, the controls."""
    from suites.adherence.documents import generate
    from suites.adherence.report import build_report
    from suites.adherence.suite import ADHERENCE, questions

    limits = (wait, redo_stale, max_calls, max_tokens)
    asked = suite_commands.RunOptions(
        models, tasks, seeds, out or _OUT, config, dry_run, *limits, output_format
    )
    probe_plan = questions(generate(document_seed, documents))
    raise typer.Exit(suite_commands.run_suite(ADHERENCE, probe_plan, build_report, asked))


def report(
    folder: options.Folder = _OUT,
    form: suite_commands.Form = None,
    output: suite_commands.Output = None,
) -> None:
    """Report failure-mode profiles, scores and the register, from the journal alone."""
    from suites.adherence.report import build_report

    suite_commands.report_suite(build_report, folder, form, output)


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="Does a model keep to an output contract?")
    for command in (run, report):
        group.command()(command)
    app.add_typer(group, name="adherence")
