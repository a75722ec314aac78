"""`driftbench init`: the file that `driftbench check` needs in a repository."""

from pathlib import Path
from typing import Annotated

import typer

from driftbench.console import note, say


def init(
    repo: Annotated[
        Path, typer.Argument(help="The service's folder, in a git repository.")
    ] = Path(),
    runtime: Annotated[str | None, typer.Option(help="python, node or go.")] = None,
    start: Annotated[
        str | None, typer.Option(help="A shell command that listens on 127.0.0.1:$PORT.")
    ] = None,
    spec: Annotated[str | None, typer.Option(help="The contract's path from that folder.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an existing file.")] = False,
) -> None:
    """Write a repository's driftbench.yaml, guessing whatever is not given."""
    from harness.check.drafting import write_settings

    path, text = write_settings(repo, runtime=runtime, start=start, spec=spec, overwrite=force)
    say(text.rstrip())
    note(f"Wrote {path}. Correct any wrong guess, then run `driftbench check`.")


def register(app: typer.Typer) -> None:
    app.command()(init)
