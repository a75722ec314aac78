"""CSV that a spreadsheet shows and never evaluates."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from reports.layout.text import one_line

_FORMULA_STARTS = ("=", "+", "-", "@")


def _field(value: object) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    if not isinstance(value, str) or not value:
        return value
    text = value if value.isprintable() else one_line(value)
    # Some spreadsheets skip leading space, and read full-width signs as their plain forms.
    start = unicodedata.normalize("NFKC", text.lstrip()[:1])
    return f"'{text}" if start.startswith(_FORMULA_STARTS) else text


def render_csv(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """One line a row, with None as an empty field."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_field, columns))
    writer.writerows(map(_field, row) for row in rows)
    return out.getvalue()
