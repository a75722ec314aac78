"""Options that several commands take."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from journal.seeds import parse_seeds

if TYPE_CHECKING:
    from harness.sandbox.protocol import SandboxKind


class SandboxChoice(StrEnum):
    DOCKER = "docker"
    LOCAL = "local"


def sandbox_kind(choice: SandboxChoice | None) -> "SandboxKind | None":
    if choice is None:
        return None
    return "docker" if choice is SandboxChoice.DOCKER else "local"


def _seeds(text: str) -> range:
    try:
        return parse_seeds(text)
    except ValueError as error:
        raise typer.BadParameter(f'"{text}" {error}.') from None


Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A result folder.")]
Models = Annotated[str | None, typer.Option(help="Models, as PROVIDER:NAME or a config's label.")]
Tasks = Annotated[str | None, typer.Option(help="Globs of task ids, such as 'bookstore/*'.")]
TaskDir = Annotated[
    Path | None, typer.Option(help="A private corpus, in place of the shipped one.")
]
WithShipped = Annotated[
    bool, typer.Option("--with-shipped", help="Add --task-dir to the shipped corpus.")
]
Sets = Annotated[str | None, typer.Option(help="Any of core, rules, upgrades and real, or all.")]
Seeds = Annotated[
    range | None,
    typer.Option(parser=_seeds, metavar="N|A-B", help="The first N seeds, or a range such as 3-5."),
]
Out = Annotated[Path | None, typer.Option(help="The result folder; an existing one is resumed.")]
Config = Annotated[Path | None, typer.Option(help="A config file. [default: ./matrix.yaml]")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Sandbox steps at once. [default: cores]")]
Sandbox = Annotated[SandboxChoice | None, typer.Option(help="Where patched code runs.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Send sandbox steps to this Dask scheduler.")
]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Reuse no earlier test or score.")]
Wait = Annotated[bool, typer.Option("--wait", help="Sleep through a quota, then carry on.")]
RedoStale = Annotated[bool, typer.Option("--redo-stale", help="Attempt stale runs again.")]
MaxCalls = Annotated[int | None, typer.Option(min=0, help="Stop after this many model calls.")]
MaxTokens = Annotated[int | None, typer.Option(min=0, help="Stop after this many tokens.")]
