"""ECMAScript patterns, respelled where the validator's engine would read them differently."""

import re

from contract_scoring.contract.pointers import Node

_TOKEN = re.compile(r"\\[pPu]\{[^}]*\}|\\.|\{\d+(?:,\d*)?\}|.", re.DOTALL)
_CLASS_ESCAPES = (r"\w", r"\W", r"\d", r"\D", r"\s", r"\S")
_REPEAT = re.compile(
    r"(?P<atom>\[(?:\\.|[^\]\\])*\]|\\[pPu]\{[^}]*\}|\\u\w{4}|\\x\w\w|\\.|\.)"
    r"(?P<count>\{(?:\d+,)?(?P<most>\d{1,9}),?\})?",
    re.DOTALL,
)
_LONG_REPEAT, _LONG_UNICODE_REPEAT = 1000, 10


def patterns_of(schema: Node) -> list[str]:
    own = [schema["pattern"]] if "pattern" in schema else []
    return [*own, *schema.get("patternProperties", ())]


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
    return _REPEAT.sub(_counted, "".join(out))


def _counted(repeat: re.Match[str]) -> str:
    """The engine copies the class for each repeat, unless a lookahead makes it count them."""
    atom = repeat["atom"]
    limit = _LONG_UNICODE_REPEAT if r"\p{" in atom.lower() else _LONG_REPEAT
    if int(repeat["most"] or 0) <= limit:
        return repeat[0]
    return rf"(?:(?=[\s\S]){atom}){repeat['count']}"
