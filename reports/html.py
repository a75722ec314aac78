"""The report as one HTML file that opens offline."""

from html import escape
from pathlib import Path

from journal.disk import write_whole
from reports.summary import Report
from reports.terminal import render_terminal


def write_html(report: Report, path: Path) -> None:
    page = f"<!doctype html><meta charset=utf-8><pre>{escape(render_terminal(report))}</pre>"
    write_whole(path, page.encode())
