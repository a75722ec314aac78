"""What every command shares: exit codes, the two streams and list options."""

import json
import sys
from enum import IntEnum, StrEnum
from typing import Annotated

import typer

from reports.layout.text import visible


class Exit(IntEnum):
    DONE = 0
    FOUND = 1
    BAD_INPUT = 2
    UNSCORED = 3
    COME_BACK = 75
    INTERRUPTED = 130


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"


FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]


def say(text: str = "") -> None:
    """A result, on standard output."""
    print(visible(text), flush=True)


def say_json(value: object) -> None:
    import msgspec

    print(json.dumps(msgspec.to_builtins(value), indent=2), flush=True)


def note(text: str) -> None:
    """Progress or a warning, on standard error."""
    print(visible(text), file=sys.stderr, flush=True)


def split_list(text: str | None) -> list[str] | None:
    """A comma-separated option, or None where it was not given."""
    return None if text is None else [item.strip() for item in text.split(",") if item.strip()]
