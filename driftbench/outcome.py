"""Says where a command that runs models has got to, and picks its exit code."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from driftbench.console import Exit, Format, note, say, say_json
from driftbench.progress import show_progress
from harness.scheduling.model_client import when
from harness.scheduling.scheduler import Options, ScheduleResult
from harness.scheduling.status import ModelStatus, Status

if TYPE_CHECKING:
    from harness.matrix.matrix import Matrix
    from reports.summary import Report

_COUNTS = ("done", "pending", "stale", "unscored", "to_rescore", "left_out")


def conclude(outcome: ScheduleResult) -> Exit:
    """Tell the user what remains and what to do about it."""
    for label, count in outcome.remaining.items():
        if park := outcome.parked.get(label):
            then = f"after {when(park.resume_at)}, or pass --wait" if park.resume_at else "to go on"
            note(
                f"{label}: {count} runs remain ({park.reason.rstrip('.')}). "
                f"Run the same command again {then}."
            )
    if outcome.corrected:
        note(
            f"Scoring stored runs again changed {outcome.corrected} verdicts; "
            'each is listed above as "Corrected".'
        )
    if outcome.stale:
        note(f"{outcome.stale} runs are stale and left out; --redo-stale attempts them again.")
    if outcome.unscored:
        note(
            f"{outcome.unscored} runs could not be scored; `driftbench status` says why. "
            "The same command scores them again, and repeats no model call."
        )
    if outcome.interrupted:
        left = sum(outcome.remaining.values())
        note(f"Interrupted with {left} runs to go; the same command resumes.")
        return Exit.INTERRUPTED
    if any(park.misconfigured for park in outcome.parked.values()):
        return Exit.BAD_INPUT
    if outcome.remaining:
        return Exit.COME_BACK
    return Exit.UNSCORED if outcome.unscored else Exit.DONE


def write_page(folder: Path) -> "Report":
    """Write the contract suite's report into its folder."""
    from reports.html import write_html
    from reports.summary import build_report

    report = build_report([folder])
    write_html(report, folder / "report.html")
    return report


def run_and_report(matrix: "Matrix", options: Options, output_format: Format) -> Exit:
    from reports.terminal import render_terminal

    with show_progress() as listen:
        outcome = matrix.run(options, listen)
    report = write_page(matrix.out)
    if output_format is Format.JSON:
        say_json(report.figures)
    else:
        say(render_terminal(report))
    note(f"Full report: {matrix.out / 'report.html'}")
    return conclude(outcome)


def _counts(status: Status | ModelStatus) -> str:
    shown = (name for name in _COUNTS if getattr(status, name) or name in _COUNTS[:2])
    return ", ".join(f"{getattr(status, name)} {name.replace('_', ' ')}" for name in shown)


def show_status(
    status: Status, output_format: Format, failures: Mapping[str, Mapping[str, int]] | None = None
) -> None:
    if output_format is Format.JSON:
        say_json(status if failures is None else {**asdict(status), "failures": failures})
        return
    say(f"Runs: {_counts(status)}.")
    for model in status.models:
        say(f"  {model.model}: {_counts(model)}")
        if failed := (failures or {}).get(model.model):
            say(f"    failed: {', '.join(f'{count} {why}' for why, count in failed.items())}")
        if model.calls_left:
            days = f", {model.days_left} days of quota" if model.days_left else ""
            say(f"    to go: about {model.calls_left:,} calls, {model.tokens_left:,} tokens{days}")
        if model.parked:
            until = model.resume_at and f" until {when(datetime.fromisoformat(model.resume_at))}"
            say(f"    parked{until or ''}: {model.parked}")
    for reason in status.reasons:
        say(reason)
