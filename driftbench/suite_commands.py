"""What the `run` and `report` of the belief and adherence suites have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from driftbench.console import Exit, Format, deliver, note, say, split_list
from driftbench.report_options import choose_format

if TYPE_CHECKING:
    from journal.reader import R
    from suites.document import Document
    from suites.single_call import Definition, Question

Build = Callable[[Path], "Document"]


class SuiteFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MD = "md"
    HTML = "html"


Form = Annotated[
    SuiteFormat | None,
    typer.Option("--format", help="By default, what --output's suffix says, or else table."),
]
Output = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
]
Only = Annotated[str | None, typer.Option(help="Globs of the ids to run; by default, all.")]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Estimate the runs, calls and tokens; run nothing.")
]


@dataclass(frozen=True)
class RunOptions:
    models: str | None
    tasks: str | None
    seeds: range | None
    out: Path
    config: Path | None
    dry_run: bool
    wait: bool
    redo_stale: bool
    max_calls: int | None
    max_tokens: int | None
    output_format: Format


def run_suite(
    definition: "Definition[R]", questions: Sequence["Question[R]"], build: Build, asked: RunOptions
) -> Exit:
    from driftbench.outcome import conclude, show_status
    from driftbench.progress import show_progress
    from harness.config import load_config
    from harness.scheduling.scheduler import schedule
    from harness.scheduling.status import forecast
    from journal.disk import write_whole
    from suites.document import render
    from suites.selection import choose_models, choose_questions
    from suites.single_call import SingleCallSuite

    config, named = load_config(asked.config), asked.config is not None
    seeds = config.seeds if named and "seeds" in config.model_fields_set else definition.seeds
    suite = SingleCallSuite(
        definition,
        choose_questions(questions, split_list(asked.tasks)),
        choose_models(definition, config, split_list(asked.models), config_named=named),
        asked.seeds or range(seeds),
    )
    if asked.dry_run:
        status = forecast(
            asked.out, suite.plan, suite.shape, suite.models, redo_stale=asked.redo_stale
        )
        show_status(status, asked.output_format)
        return Exit.DONE
    options = config.options(asked.wait, asked.redo_stale, asked.max_calls, asked.max_tokens)
    with show_progress() as listen:
        outcome = schedule(suite, asked.out, options, listen)
    document, page = _built(build, asked.out), asked.out / "report.html"
    write_whole(page, render(document, "html").encode())
    say(render(document, asked.output_format).rstrip())
    note(f"Full report: {page}")
    return conclude(outcome)


def _built(build: Build, folder: Path) -> "Document":
    """With the folder's own files brought up to date, since the report points to them."""
    from journal.disk import write_whole

    document = build(folder)
    for name, content in document.files.items():
        if not (folder / name).is_file() or (folder / name).read_bytes() != content:
            write_whole(folder / name, content)
    return document


def report_suite(build: Build, folder: Path, form: SuiteFormat | None, output: Path | None) -> None:
    from suites.document import render

    form = choose_format(form, output, SuiteFormat.TABLE)
    document = _built(build, folder)
    deliver(
        render(document, form), output, document.warnings, for_terminal=form is SuiteFormat.TABLE
    )
