"""A suite's report as a value, and its formats."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import msgspec

from reports.layout.markdown import escape, markdown_table
from reports.layout.page import render_page
from reports.layout.spreadsheet import render_csv
from reports.layout.svg import Plot
from reports.layout.table import Table, terminal_table, wrap


@dataclass(frozen=True)
class FoldedText:
    """Folded away on the page, and absent from the terminal."""

    summary: str
    table: Table | None = None
    plot: Plot | None = None
    open: bool = False


@dataclass(frozen=True)
class Section:
    name: str  # one word, for the navigation
    title: str
    text: str = ""
    tables: Sequence[Table] = ()
    details: Sequence[FoldedText] = ()


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    notice: str
    warnings: Sequence[str]
    sections: Sequence[Section]
    credit: str
    figures: object  # the JSON format
    sheet: tuple[Sequence[str], Sequence[Sequence[object]]]  # the CSV format: columns, rows
    files: Mapping[str, bytes] = field(default_factory=dict)  # belong in the result folder


def render(document: Document, form: str) -> str:
    if form == "json":
        return json.dumps(msgspec.to_builtins(document.figures), indent=2) + "\n"
    if form == "csv":
        return render_csv(*document.sheet)
    if form == "html":
        return render_page("suites", "suite.html", document=document)
    parts = _markdown(document) if form == "md" else _terminal(document)
    return "\n\n".join(filter(None, parts)) + "\n"


def _terminal(document: Document) -> Iterator[str]:
    yield f"{wrap(document.title)}\n{wrap(document.subtitle)}"
    yield wrap(document.notice)
    yield "\n".join(wrap(warning, "! ", "  ") for warning in document.warnings)
    for section in document.sections:
        if section.tables:
            yield "\n".join(filter(None, [wrap(section.title, "== "), wrap(section.text)]))
            yield from map(terminal_table, section.tables)


def _markdown(document: Document) -> Iterator[str]:
    yield f"# {escape(document.title)}"
    yield from map(escape, (document.subtitle, document.notice))
    yield from (f"> {escape(warning)}" for warning in document.warnings)
    for section in document.sections:
        if tables := [*section.tables, *(d.table for d in section.details if d.table)]:
            yield from (f"## {escape(section.title)}", escape(section.text))
            yield from map(markdown_table, tables)
    yield escape(document.credit)
