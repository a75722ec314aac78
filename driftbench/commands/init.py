"""`driftbench init`: the file that `driftbench check` needs in a repository."""

from pathlib import Path
from typing import Annotated

import typer

from driftbench.console import note, say
from driftbench.options import SandboxChoice, sandbox_kind


def init(
    repo: Annotated[
        Path, typer.Argument(help="The service's folder, in a git repository.")
    ] = Path(),
    runtime: Annotated[str | None, typer.Option(help="python, node, go, java or ruby.")] = None,
    start: Annotated[
        str | None, typer.Option(help="A shell command that listens on 127.0.0.1:$PORT.")
    ] = None,
    spec: Annotated[
        str | None, typer.Option(help="The contract's file, or its path on the service.")
    ] = None,
    dockerfile: Annotated[
        str | None, typer.Option(help="Build with the repository's own Dockerfile.")
    ] = None,
    trial: Annotated[
        bool, typer.Option(help="Start the service once, to see what is reached.")
    ] = True,
    sandbox: Annotated[SandboxChoice | None, typer.Option(help="Where the service runs.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an existing file.")] = False,
) -> None:
    """Write a repository's driftbench.yaml, guessing whatever is not given, and try it."""
    from harness.check.init.drafting import write_settings
    from harness.check.init.trial import try_settings
    from harness.check.settings import SETTINGS_FILE

    side, text = write_settings(
        repo, runtime=runtime, start=start, spec=spec, dockerfile=dockerfile, overwrite=force
    )
    say(text.rstrip())
    note(f"Wrote {repo / SETTINGS_FILE}.")
    if trial:
        note(try_settings(side, sandbox_kind(sandbox), note))


def register(app: typer.Typer) -> None:
    app.command()(init)
