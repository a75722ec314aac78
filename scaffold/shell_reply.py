"""Reads a reply of the shell scaffold: a command, or the word that the task is done."""

import re
from dataclasses import dataclass

# A tag between backticks is one that a sentence mentions.
_OPEN = re.compile(r"(?!(?<=`)<\w+>`)<(shell|bash)>", re.IGNORECASE)
_DONE = r"<done ?/>|<done>\s{0,9}</done>|<done>"
_ENDS = re.compile(rf"^[ \t`]{{0,9}}(?:{_DONE})|(?:{_DONE})[`.]{{0,9}}\Z", re.IGNORECASE | re.M)
_ONLY_DONE = re.compile(_DONE, re.IGNORECASE)
_FENCED = re.compile(r"```\w*\n(.*)\n```", re.DOTALL)


@dataclass(frozen=True)
class ShellReply:
    command: str | None = None
    done: bool = False
    leniencies: frozenset[str] = frozenset()


def parse_shell_reply(text: str) -> ShellReply:
    opening = _OPEN.search(text)
    if opening is None:
        return ShellReply(done=_ENDS.search(text.strip()) is not None)
    closing = re.compile(f"</{opening[1]}>", re.IGNORECASE).search(text, opening.end())
    if closing is None:
        return ShellReply()
    command, rest = text[opening.end() : closing.start()].strip(), text[closing.end() :].strip()
    fenced = _FENCED.fullmatch(command)
    # After a second command or an invented output, `<done/>` rests on what never happened.
    done = _ONLY_DONE.fullmatch(rest) is not None
    found = {
        "fence-inside": fenced,
        "several": _OPEN.search(rest),
        "done-at-once": done,
        "loose-tag": opening[1] != "shell",
    }
    leniencies = frozenset(name for name, seen in found.items() if seen)
    return ShellReply((fenced[1] if fenced else command) or None, done, leniencies)
