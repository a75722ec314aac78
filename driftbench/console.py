"""What every command shares: exit codes, the two streams and list options."""

import json
import sys
from collections.abc import Iterable
from enum import IntEnum, StrEnum
from pathlib import Path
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


def deliver(
    text: str, output: Path | None, warnings: Iterable[str] = (), *, for_terminal: bool = False
) -> None:
    """A report, to a file or to standard output. One for the terminal holds its own warnings."""
    from reports.destination import write_output

    for warning in warnings if output or not for_terminal else ():
        note(f"warning: {warning}")
    if output:
        write_output(output, text.encode())
        note(f"Wrote {output}")
    else:
        # Bytes, since a page or a figure declares UTF-8 whatever the locale is.
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()


def split_list(text: str | None) -> list[str] | None:
    """A comma-separated option, or None where it was not given."""
    return None if text is None else [item.strip() for item in text.split(",") if item.strip()]
