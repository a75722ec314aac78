"""`driftbench rescore`: score a folder's stored patches again."""

import typer

from driftbench import options
from driftbench.console import Exit, Format, FormatOption, say, say_json


def rescore(
    folder: options.Folder,
    task_dir: options.TaskDir = None,
    jobs: options.Jobs = None,
    sandbox: options.Sandbox = None,
    scheduler: options.Scheduler = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Score the stored patches again, with no model, and list the verdicts that differ."""
    from driftbench.outcome import write_page
    from driftbench.progress import show_progress
    from harness.matrix.rescoring import rescore_folder
    from harness.steps.opening import SandboxOptions

    sandbox_options = SandboxOptions(options.sandbox_kind(sandbox), jobs, scheduler, cache=False)
    with show_progress() as listen:
        summary = rescore_folder(folder, task_dir, sandbox_options, listen)
    write_page(folder)
    if output_format is Format.JSON:
        say_json(summary)
    else:
        for difference in summary.differences:
            say(f"{difference.run_id} {difference.run}")
            say(f"  was: {difference.before}\n  now: {difference.after}")
        say(f"Rescored {summary.rescored} runs; {len(summary.differences)} verdicts differ.")
        if summary.unscored:
            say(f"{summary.unscored} could not be scored; see `driftbench doctor`.")
        if summary.skipped:
            say(f"{summary.skipped} were skipped: stale, or without their patch or their task.")
    if summary.interrupted or summary.unscored:
        raise typer.Exit(Exit.INTERRUPTED if summary.interrupted else Exit.UNSCORED)


def register(app: typer.Typer) -> None:
    app.command()(rescore)
