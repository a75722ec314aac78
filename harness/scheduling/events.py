"""What the scheduler tells whoever listens."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Started:
    to_do: int
    done_before: int


@dataclass(frozen=True)
class Finished:
    run_id: str
    title: str
    outcome: str


@dataclass(frozen=True)
class Notice:
    text: str


Event = Started | Finished | Notice
Listener = Callable[[Event], None]
