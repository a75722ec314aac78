"""Separates inline reasoning from the answer, so that a draft is never taken for a file."""

import re

_OPENING = re.compile(r"\s*<(think|thinking)>")
_LONE_CLOSING = re.compile(r"</think>[ \t]*(?:\r?\n|\Z|(?=<))")


def split_reasoning(text: str, reported: str | None) -> tuple[str, str]:
    """The answer and the reasoning. `reported` is what the server had already set apart."""
    inline = ""
    if opening := _OPENING.match(text):
        # With no closing tag the model never reached its answer.
        inline, _, text = text[opening.end() :].partition(f"</{opening[1]}>")
        text = text.lstrip("\r\n")
    elif not reported and (closing := _LONE_CLOSING.search(text)):
        # Some chat templates put the opening tag in the prompt.
        before, after = text[: closing.start()], text[closing.end() :]
        if "<think>" not in before and not _inside_file(before, after):
            inline, text = before, after.lstrip("\r\n")
    return text, "\n".join(part.strip() for part in (reported, inline) if part and part.strip())


def _inside_file(before: str, after: str) -> bool:
    opened = before.rfind("<file ") > before.rfind("</file>")
    closes, reopens = after.find("</file>"), after.find("<file ")
    return opened and closes >= 0 and not 0 <= reopens < closes
