"""A table as a value, and how a terminal shows it."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from rich.cells import cell_len, chop_cells

from reports.layout.text import one_line

WIDTH = 80
_GAP = "  "


@dataclass(frozen=True)
class Table:
    """Plain text in every field; each format escapes it."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1  # this many leading columns are names; the rest are figures
    note: str = ""


def wrap(text: str, first: str = "", rest: str = "") -> str:
    lines = textwrap.wrap(
        one_line(text), WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )
    # textwrap counts characters, and some take two columns.
    return "\n".join(part for line in lines for part in chop_cells(line, WIDTH))


def terminal_table(table: Table) -> str:
    """At most 80 columns wide. Names move to lines of their own before anything is cut."""
    grid = [[one_line(text) for text in row] for row in (table.columns, *table.rows)]
    body = _fitted(grid, table.labels)
    return "\n".join(filter(None, [wrap(table.title), *body, wrap(table.note)]))


def _fitted(grid: list[list[str]], labels: int) -> list[str]:
    for lifted in range(min(labels, len(grid[0]) - 1) + 1):
        indent = _GAP if lifted else ""
        head, *lines = _aligned([row[lifted:] for row in grid], labels - lifted, indent)
        if max(map(cell_len, (head, *lines))) > WIDTH:
            continue
        body = [head, indent + "-" * (max(map(cell_len, (head, *lines))) - len(indent))]
        rows = zip(grid[1:], lines, strict=True)
        for names, group in groupby(rows, key=lambda pair: pair[0][:lifted]):
            body += [wrap(", ".join(names)), *(line for _, line in group)]
        return body
    return [
        wrap(
            "; ".join(f"{name}: {text}" for name, text in zip(grid[0], row, strict=True)), "", _GAP
        )
        for row in grid[1:]
    ]


def _aligned(grid: list[list[str]], labels: int, indent: str) -> list[str]:
    widths = [max(map(cell_len, column)) for column in zip(*grid, strict=True)]

    def padded(n: int, text: str) -> str:
        space = " " * (widths[n] - cell_len(text))
        return text + space if n < labels else space + text

    return [(indent + _GAP.join(map(padded, range(len(row)), row))).rstrip() for row in grid]
