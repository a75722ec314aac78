"""Tables as LaTeX that needs no more than the base distribution."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from reports.layout.table import Table
from reports.layout.text import one_line

_ROWS_A_PAGE = 36
_PREAMBLE = r"""% Each table can be copied as it is into a paper that loads booktabs and graphicx.
\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{graphicx}
\IfFileExists{booktabs.sty}{\usepackage{booktabs}}%
  {\let\toprule\hline\let\midrule\hline\let\bottomrule\hline}
\begin{document}"""
_SPECIAL = {
    **{letter: f"\\{letter}" for letter in "#%&_{}"},
    **{letter: f"{{{letter}}}" for letter in "[]*`"},  # each would join what comes before it
    "$": r"\char36{}",
    '"': "''",
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}


def _letter(letter: str) -> str:
    accented = letter <= "\xff" and len(unicodedata.normalize("NFD", letter)) == 2
    # pdflatex stops at a letter that it has no font for.
    known = letter.isascii() or accented or letter in "ßæøÆØ"
    return _SPECIAL.get(letter, letter) if known else f"{{[}}U+{ord(letter):04X}{{]}}"


def escape(text: str) -> str:
    at_opening_quotes = re.split(r'(?<!\S)"(?=\S)', one_line(text))
    escaped = "``".join("".join(map(_letter, part)) for part in at_opening_quotes)
    return re.sub("-(?=-)", "-{}", escaped)


def _figure(text: str) -> str:
    ranged = re.sub(r"(?<=\d)-(?=\d)", "--", escape(text))
    return re.sub(r"(?<!\S)-(?=\d)", "$-$", ranged)


def _row(fields: Sequence[str], labels: int) -> str:
    cells = (_figure(text) if n >= labels else escape(text) for n, text in enumerate(fields))
    return " & ".join(re.sub("^ +", r"\\quad ", cell) for cell in cells) + r" \\"


def _floats(table: Table) -> Iterator[str]:
    alignment = "l" * table.labels + "r" * (len(table.columns) - table.labels)
    for start in range(0, len(table.rows), _ROWS_A_PAGE):
        caption = f"{table.title}, continued." if start else f"{table.title}. {table.note}".strip()
        yield "\n".join(
            [
                r"\begin{table}[htbp]\centering\small",
                rf"\caption{{{escape(caption)}}}\smallskip",
                r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
                rf"\begin{{tabular}}{{{alignment}}}\toprule",
                _row(table.columns, len(table.columns)) + r" \midrule",
                *(_row(row, table.labels) for row in table.rows[start : start + _ROWS_A_PAGE]),
                r"\bottomrule\end{tabular}}",
                r"\end{table}",
            ]
        )


def latex_table(table: Table) -> str:
    return "\n\n".join([r"% Needs \usepackage{booktabs,graphicx}", *_floats(table)])


def latex_document(paragraphs: Iterable[str], tables: Iterable[Table]) -> str:
    floats = [part for table in tables for part in _floats(table)]
    # LaTeX holds only so many floats that are waiting for a page.
    parts = [part + "\n\\clearpage" * (n % 12 == 0) for n, part in enumerate(floats, 1)]
    return "\n\n".join([_PREAMBLE, *map(escape, paragraphs), *parts, "\\end{document}\n"])
