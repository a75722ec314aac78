"""`driftbench status`: how far a result folder has come."""

from pathlib import Path

import typer

from driftbench import options
from driftbench.console import Format, FormatOption, note


def status(
    folder: options.Folder,
    task_dir: options.TaskDir = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Show what is done, failed, pending, stale, unscored or parked, and why."""
    from driftbench.outcome import show_status
    from harness.errors import InputError
    from harness.matrix.plan import SUITE, refresh
    from harness.scheduling.status import status_of
    from journal.failures import count_failures
    from journal.plan import read_plan
    from journal.records import ContractRecord
    from journal.standing import read_sorted_runs

    plan = read_plan(folder) if folder.is_dir() else None
    if plan and plan.suite == SUITE:
        stored = Path(plan.task_dir) if plan.task_dir else None
        try:
            plan, _ = refresh(plan, task_dir or stored, plan.sandbox)
        except InputError as error:
            note(f"warning: edits since the last run cannot be seen, because of:\n{error}")
    standing = read_sorted_runs(folder, ContractRecord, plan=plan)
    for warning in standing.warnings:
        note(f"warning: {warning}")
    failures = count_failures(folder, (r for r in standing.scored if r.suite == SUITE))
    show_status(status_of(standing, standing.pending), output_format, failures)


def register(app: typer.Typer) -> None:
    app.command()(status)
