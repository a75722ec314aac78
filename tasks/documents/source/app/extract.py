"""Finds the text in a file, for search and for previews."""

import csv
import io
import re
from dataclasses import dataclass

EXCERPT_LENGTH = 120


@dataclass(frozen=True)
class Analysis:
    words: str
    word_count: int
    excerpt: str


def words_in(text):
    return re.findall(r"\w+", text.casefold())


def read_text(media_type, content):
    if media_type == "application/pdf":
        # Only text that is not compressed; a scan has none.
        return b" ".join(re.findall(rb"\(([^()]*)\)\s*Tj", content)).decode("latin-1")
    if not media_type.startswith("text/"):
        return ""
    text = content.decode("utf-8-sig", errors="replace")
    if media_type == "text/csv":
        try:
            return " ".join(cell for row in csv.reader(io.StringIO(text)) for cell in row)
        except csv.Error:
            return text
    return text


def analyse(media_type, content):
    text = read_text(media_type, content)
    words = words_in(text)
    return Analysis(
        words=" ".join(sorted(set(words))),
        word_count=len(words),
        excerpt=" ".join(text.split())[:EXCERPT_LENGTH],
    )
