"""Looks for a string that tells two patterns apart. The search is the same on every run."""

import re
import string
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import Any

from rstr.xeger import Xeger

from contract_scoring.comparison.views import View

_SAMPLES = 40  # of each pattern
_EDITED = 3  # of those, how many also have single characters changed
_LONGEST = 2_000
_ALPHABET = string.ascii_letters + string.digits + string.punctuation + " é中"


def witness(patterns: tuple[str, ...], accepting: View, refusing: View) -> str | None:
    """A string that one schema accepts, and the other refuses for its pattern."""
    ours, theirs = accepting.side, refusing.side
    if not all(side.contract.enforces(one) for side in (ours, theirs) for one in patterns):
        return None
    for text in filter(accepting.accepts, _candidates(patterns)):
        errors = theirs.contract.errors(refusing.schema, text, theirs.direction)
        if any(error.keyword == "pattern" for error in errors):
            return text
    return None


@lru_cache(maxsize=64)
def _candidates(patterns: tuple[str, ...]) -> tuple[str, ...]:
    samples = [sorted(set(_samples(one)), key=lambda text: (len(text), text)) for one in patterns]
    starts = (text for texts in samples for text in (*texts[: _EDITED - 1], *texts[-1:]))
    edited = (edit for text in starts for edit in _edits(text))
    return tuple(dict.fromkeys([*(text for texts in samples for text in texts), *edited, ""]))


def _edits(text: str) -> Iterator[str]:
    yield from (text[1:], text[:-1], text + text[-1:])
    for letter in _ALPHABET:
        yield from (text + letter, letter + text, text[:-1] + letter, letter + text[1:])


def _samples(pattern: str) -> Iterator[str]:
    """Strings that are likely to match. The validator has the last word."""
    pythonic = re.sub(r"\(\?<(?=\w)", "(?P<", re.sub(r"\\[pP]\{[^}]*\}", r"\\w", pattern))
    for seed in range(_SAMPLES):
        text = ""
        # Python lacks some of ECMAScript's syntax, and the generator some of Python's.
        with (
            suppress(re.error, LookupError, OverflowError, RecursionError, ValueError),
            warnings.catch_warnings(action="ignore"),
        ):
            text = Xeger(_EdgeChoices(seed), star_plus_limit=300).xeger(pythonic)
        yield text.encode(errors="ignore").decode()  # a range may span the surrogates


class _EdgeChoices(Random):
    """Favours the ends of each repeat, and does not depend on the order of a set."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._seed, self._room = seed, _LONGEST

    def choice(self, seq: Any) -> Any:
        return super().choice(sorted(seq, key=str) if isinstance(seq[0], str) else seq)

    def randint(self, a: int, b: int) -> int:
        b = max(a, b)
        ends = (a, b, min(a + 1, b), min(a + self._seed, b), super().randint(a, min(a + 8, b)))
        count = ends[self._seed if self._seed < 3 else self.randrange(len(ends))]
        self._room -= count
        if self._room < 0:
            raise OverflowError
        return count
