"""CSV that a spreadsheet shows and never evaluates."""

import csv
import io
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache

from reports.layout.text import one_line

_FORMULA_STARTS = ("=", "+", "-", "@")


@lru_cache(maxsize=4096, typed=True)  # most columns repeat a few values
def _field(value: Hashable) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    if not isinstance(value, str):
        return value
    text = value if value.isprintable() else one_line(value)
    # Some spreadsheets skip leading space, and read full-width signs as their plain forms.
    start = unicodedata.normalize("NFKC", text.lstrip()[:1])
    return f"'{text}" if start.startswith(_FORMULA_STARTS) else text


def render_csv(columns: Sequence[str], rows: Iterable[Iterable[Hashable]]) -> str:
    """One line a row, with None as an empty field."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_field, columns))
    writer.writerows(map(_field, row) for row in rows)
    return out.getvalue()
