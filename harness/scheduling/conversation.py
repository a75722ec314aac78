"""The model calls of one run. A reply that was saved is never asked for again."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, cast

from journal.artifacts import Turn
from journal.records import Usage
from journal.replies import SavedReplies
from providers.protocol import Prices, Prompt, Reply


def _total(counts: Iterable[int | None]) -> int | None:
    """Unknown if any part is: a partial sum would look like a cheap run."""
    listed = list(counts)
    return None if not listed or None in listed else sum(filter(None, listed))


@dataclass
class Conversation:
    call: Callable[[Prompt, Callable[[Turn], None]], Turn]  # it hands the turn over to be kept
    seed: int
    saved: SavedReplies | None = None
    prices: Prices | None = None
    turns: list[Turn] = field(default_factory=list)

    def ask(self, system: str, user: str) -> Reply:
        number = len(self.turns) + 1
        turn = self.saved.get(number, Turn) if self.saved else None
        if turn is None:
            keep = partial(self.saved.save, number) if self.saved else lambda _: None
            turn = self.call(Prompt(system, user, self.seed), keep)
        self.turns.append(turn)
        return Reply(
            text=turn.reply,
            finish=cast("Literal['stop', 'length', 'blocked']", turn.finish),
            reasoning=turn.reasoning,
            input_tokens=turn.input_tokens,
            output_tokens=turn.output_tokens,
            model_version=turn.model_version,
        )

    @property
    def usage(self) -> Usage:
        read = _total(turn.input_tokens for turn in self.turns)
        written = _total(turn.output_tokens for turn in self.turns)
        cost = None
        if self.prices and read is not None and written is not None:
            cost = (read * self.prices.input + written * self.prices.output) / 1e6
        seconds = round(sum(turn.seconds for turn in self.turns), 3)
        return Usage(len(self.turns), read, written, seconds, cost)

    @property
    def model_version(self) -> str | None:
        return next((t.model_version for t in reversed(self.turns) if t.model_version), None)

    @property
    def cut_off(self) -> int:
        return sum(turn.finish == "length" for turn in self.turns)
