"""Options of the commands that read result folders."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from driftbench.console import split_list

if TYPE_CHECKING:
    from reports.selection import Relabel, Selection

F = TypeVar("F", bound=StrEnum)
_OTHER_SUFFIXES = {"txt": "table", "htm": "html", "markdown": "md"}
# No --format can make a file that the programs for these would open.
_NEVER_WRITTEN = {"pdf", "png", "jpg", "jpeg", "eps", "docx", "xlsx"}

Folders = Annotated[
    list[Path], typer.Argument(metavar="DIR...", help="Result folders, read as one.")
]
Models = Annotated[str | None, typer.Option(help="Only these models, by label.")]
Tasks = Annotated[str | None, typer.Option(help="Only the tasks that match these globs.")]
Conditions = Annotated[str | None, typer.Option(help="Only these conditions.")]
Sets = Annotated[str | None, typer.Option(help="Only these sets.")]
Labels = Annotated[
    list[str] | None,
    typer.Option(
        "--label",
        metavar="OLD=NEW",
        help="Call a model otherwise; OLD@DIR=NEW does so in one folder. Repeatable.",
    ),
]


def choose_format(asked: F | None, output: Path | None, usual: F) -> F:
    """What --format says, or else the suffix of --output."""
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    known = {str(form): form for form in type(usual)}
    chosen = asked or (known.get(_OTHER_SUFFIXES.get(suffix, suffix)) if suffix else usual)
    if chosen and suffix not in _NEVER_WRITTEN:
        return chosen
    suffixes = ", ".join(".txt" if name == "table" else f".{name}" for name in known)
    remedy = "and convert that" if suffix in _NEVER_WRITTEN else "or name the --format"
    raise typer.BadParameter(
        f"{output}: .{suffix} is not supported; use {suffixes}, {remedy}.", param_hint="--output"
    )


def _relabel(text: str) -> "Relabel":
    from reports.selection import Relabel

    where, _, new = (part.strip() for part in text.partition("="))
    if not where or not new:
        raise typer.BadParameter(f'"{text}" should be OLD=NEW.', param_hint="--label")
    old, _, folder = where.rpartition("@")
    # A model's own name may hold an @.
    return Relabel(old, new, Path(folder)) if old and Path(folder).is_dir() else Relabel(where, new)


def selection(
    models: str | None,
    tasks: str | None,
    conditions: str | None,
    sets: str | None,
    seeds: range | None,
    labels: list[str] | None = None,
) -> "Selection":
    from reports.selection import Selection

    return Selection(
        models=split_list(models) or (),
        tasks=split_list(tasks) or (),
        conditions=split_list(conditions) or (),
        sets=() if sets == "all" else split_list(sets) or (),
        seeds=seeds or range(0),
        labels=tuple(map(_relabel, labels or ())),
    )
