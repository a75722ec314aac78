"""ECMAScript patterns, respelled where the validator's engine would read them differently."""

import re

_TOKEN = re.compile(r"\\[pPu]\{[^}]*\}|\\.|\{\d+(?:,\d*)?\}|.", re.DOTALL)
_CLASS_ESCAPES = (r"\w", r"\W", r"\d", r"\D", r"\s", r"\S")


def portable_pattern(pattern: str) -> str:
    """Escapes what ECMAScript takes literally: the dash in `[\\w-.]`, a bracket in a class."""
    tokens = _TOKEN.findall(pattern)
    out: list[str] = []
    in_class = False
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        if in_class and token == "]" and out[-2:] == ["[", "^"]:  # `[^]` is any character
            out[-1], in_class = r"\s\S]", False
        elif in_class:
            loose_dash = token == "-" and (before in _CLASS_ESCAPES or after in _CLASS_ESCAPES)
            out.append("\\" + token if loose_dash or token in ("[", "&", "~") else token)
            in_class = token != "]"
        else:
            out.append("\\" + token if token in ("{", "}") else token)
            in_class = token == "["
    return "".join(out)
