"""The `driftbench` command: finds the commands, and turns errors into exit codes."""

import gc
import importlib
import io
import pkgutil
import sys
from typing import Annotated

import typer

from driftbench import commands
from driftbench.console import Exit, note
from driftbench.errors import expected_errors


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"driftbench {version('driftbench')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Does a patch that passes the tests still honour the service's OpenAPI contract?"""


def build_app() -> typer.Typer:
    app = typer.Typer(
        callback=_root,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def main() -> None:
    gc.set_threshold(50_000)  # contracts and records are many small objects, with few cycles
    if isinstance(sys.stdout, io.TextIOWrapper):  # the locale may lack a letter of a result
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        build_app()(prog_name="driftbench")
    except KeyboardInterrupt:
        sys.exit(Exit.INTERRUPTED)
    except Exception as error:
        from contract_scoring.target import ScoringError

        if not isinstance(error, expected_errors()):
            raise
        note(f"error: {error}")
        sys.exit(Exit.UNSCORED if isinstance(error, ScoringError) else Exit.BAD_INPUT)
