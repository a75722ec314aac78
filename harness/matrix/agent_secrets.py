"""Keeps what a command agent was granted out of the result folder, without breaking its code."""

import re
import string
from collections.abc import Iterable, Mapping
from contextlib import suppress

from harness.files import Changes
from providers.keys import MASK, is_stand_in, url_secrets

_SHORTEST = 8
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASS|PWD|CRED|AUTH|COOKIE", re.IGNORECASE)
_RANDOM = re.compile(r"[^\W_]{20}|(?=[^\W_]*\d)(?=[^\W_]*[A-Za-z])[^\W_]{10}")
_SECRET_SETTING = re.compile(
    rf"((?:{_SECRET_NAME.pattern})\w{{0,20}}="
    r"|--[\w-]{0,40}(?:key|token|secret|password) +|Bearer )"
    r"""("[^"]*"|'[^']*'|[^\s"']+)""",
    re.IGNORECASE,
)
# A string of the same form, so that code which holds a key still parses and runs.
_BLANK = str.maketrans(
    string.ascii_lowercase + string.ascii_uppercase + string.digits, "a" * 26 + "A" * 26 + "1" * 10
)


def _keys(granted: Mapping[str, str]) -> set[str]:
    """The values, or parts of a URL, that no code would hold by chance. A host is not one."""
    keys: set[str] = set()
    for name, value in granted.items():
        if "://" in value and not _SECRET_NAME.search(name):
            with suppress(ValueError):
                keys.update(url_secrets(value))
        elif _SECRET_NAME.search(name) or _RANDOM.search(value):
            keys.add(value)
    return {key for key in keys if not is_stand_in(key)}


def _longest_first(values: Iterable[str]) -> list[str]:
    return sorted(values, key=len, reverse=True)


def redact_log(log: str, granted: Mapping[str, str]) -> str:
    long_enough = {value for value in granted.values() if len(value) >= _SHORTEST}
    for value in _longest_first(long_enough | _keys(granted)):
        log = log.replace(value, MASK)
    return log


def publishable(command: str) -> str:
    """Without the values of settings named like secrets, logins in URLs, and random words."""

    def masked(word: re.Match[str]) -> str:
        return MASK if _RANDOM.search(word[0]) else word[0]

    def unless_variable(setting: re.Match[str]) -> str:
        return setting[0] if setting[2].lstrip('"').startswith("$") else setting[1] + MASK

    command = re.sub(r"(?<=://)[^/\s@]+(?=@)", MASK, command)
    return re.sub(r"[\w+-]+", masked, _SECRET_SETTING.sub(unless_variable, command))


def blank_keys(
    changes: Changes, granted: Mapping[str, str], shown: Iterable[bytes]
) -> dict[str, bytes | None]:
    """A value that the task has `shown` the agent is the service's own text, and stays."""
    blanked, texts = dict(changes), list(shown)
    for key in _longest_first(_keys(granted)):
        old, new = key.encode(), key.translate(_BLANK)
        if not any(old in text for text in texts):
            blanked = {
                path.replace(key, new): content and content.replace(old, new.encode())
                for path, content in blanked.items()
            }
    return blanked
