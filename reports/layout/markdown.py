"""Plain text and tables as GitHub-flavoured Markdown."""

import re
from collections.abc import Iterable

from reports.layout.table import Table
from reports.layout.text import one_line

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$]|^[#+-](?=[# ])|:(?=//)")


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def markdown_table(table: Table) -> str:
    def line(fields: Iterable[str]) -> str:
        return f"| {' | '.join(fields)} |"

    rule = ("---" if n < table.labels else "--:" for n in range(len(table.columns)))
    lines = [line(map(escape, table.columns)), line(rule)]
    lines += (line(map(escape, row)) for row in table.rows)
    parts = [f"**{escape(table.title)}**", "\n".join(lines), escape(table.note)]
    return "\n\n".join(filter(None, parts))
