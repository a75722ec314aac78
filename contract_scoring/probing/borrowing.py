"""Values that one answer gives and a later request uses."""

from dataclasses import dataclass
from typing import Any

from contract_scoring.exchange import Exchange
from contract_scoring.judging.call import Place

URL: Place = ("url",)  # the place of a value that is the whole path and query of a request


@dataclass(frozen=True)
class Borrowed:
    value: Any
    source: Exchange
    place: Place  # in the source's answer: ("header", name), or "body" and the steps within it


Borrowings = tuple[tuple[Place, Borrowed], ...]  # each with its place in the later request
