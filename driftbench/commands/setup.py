"""`driftbench setup`: build ahead of time what `run` would build on first use."""

from contextlib import closing
from typing import Annotated

import typer

from driftbench import options
from driftbench.console import note, split_list


def setup(
    tasks: options.Tasks = None,
    task_dir: options.TaskDir = None,
    sandbox: options.Sandbox = None,
    all_runtimes: Annotated[
        bool, typer.Option("--all-runtimes", help="Also every shipped runtime and companion.")
    ] = False,
) -> None:
    """Build the images that the tasks need. By default, those of the bookstore."""
    from harness.corpus.loading import load_tasks
    from harness.corpus.selection import default_globs
    from harness.sandbox.recipes import shipped_environments
    from harness.steps.executor import open_sandbox
    from harness.steps.opening import SandboxOptions

    chosen = load_tasks(task_dir, split_list(tasks) or default_globs(task_dir))
    kind = SandboxOptions(options.sandbox_kind(sandbox)).choose_kind(note, trusted=not task_dir)
    environments = [task.service.environment for task in chosen]
    if all_runtimes:
        environments += shipped_environments(with_companions=kind == "docker")
    with closing(open_sandbox(kind, 1, note)) as opened:
        for environment in dict.fromkeys(environments):
            opened.prepare(environment)
    note(f"The {kind} sandbox is ready.")


def register(app: typer.Typer) -> None:
    app.command()(setup)
