"""The model calls of one run. A reply that was saved is never asked for again."""

import dataclasses
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, cast

from msgspec.structs import replace

from harness.scheduling.planning import lack_of_room
from journal.artifacts import Turn
from journal.records import Usage
from journal.replies import SavedReplies
from providers.faults import PromptTooLarge
from providers.protocol import ModelSettings, Prompt, Reply


def _total(counts: Iterable[int | None]) -> int | None:
    """Unknown if any part is: a partial sum would look like a cheap run."""
    listed = list(counts)
    return None if not listed or None in listed else sum(filter(None, listed))


def may_be_cut_by_context(turn: Turn, output_limit: int | None) -> bool:
    """Servers give one finish reason for a full context and for the output limit."""
    at_limit = output_limit and (turn.output_tokens or 0) >= output_limit
    return turn.finish == "length" and not at_limit


@dataclass
class Conversation:
    call: Callable[[Prompt, Callable[[Turn], None]], Turn]  # it hands the turn over to be kept
    seed: int
    saved: SavedReplies | None = None
    settings: ModelSettings | None = None  # None for a control
    context_size: int | None = None  # the one in force, where it is known
    turns: list[Turn] = field(default_factory=list)
    cut_at_context: int | None = None  # for the record
    log: list[str] = field(default_factory=list)  # kept even if the run ends in a fault

    def ask(self, system: str, user: str) -> Reply:
        return self.send(Prompt(system, user))

    def send(self, prompt: Prompt) -> Reply:
        def stored(turn: Turn) -> Turn:
            """Of a dialogue only the newest message, since the turns before hold the rest."""
            return self._marked(
                replace(turn, prompt=prompt.dialogue[-1]) if prompt.dialogue else turn
            )

        try:
            turn = self._saved_turn() or stored(
                self.call(
                    dataclasses.replace(prompt, seed=self.seed), lambda new: self._keep(stored(new))
                )
            )
        except PromptTooLarge:
            self.cut_at_context = self._context_setting
            raise
        if reason := self._lack_of_room(turn):
            raise PromptTooLarge(reason)
        if turn.cut_at_context is not None:
            self.cut_at_context = turn.cut_at_context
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
    def _context_setting(self) -> int:
        return (self.settings and self.settings.context_size) or 0

    def _saved_turn(self) -> Turn | None:
        if self.saved is None:
            return None
        turn = self.saved.get(len(self.turns) + 1, Turn)
        if turn and turn.cut_at_context not in (None, self._context_setting):
            self.saved.discard_after(len(self.turns))
            return None
        return turn

    def _keep(self, turn: Turn) -> None:
        if self.saved and not self._lack_of_room(turn):
            self.saved.save(len(self.turns) + 1, turn)

    def _marked(self, turn: Turn) -> Turn:
        if self.settings and may_be_cut_by_context(turn, self.settings.output_limit):
            return replace(turn, cut_at_context=self._context_setting)
        return turn

    def _lack_of_room(self, turn: Turn) -> str | None:
        """The plan went by an estimate; a first reply that was cut off brings the true count."""
        if self.turns or turn.finish != "length" or not (self.settings and self.context_size):
            return None
        return lack_of_room(turn.input_tokens or 0, self.settings, self.context_size)

    @property
    def usage(self) -> Usage:
        read = _total(turn.input_tokens for turn in self.turns)
        written = _total(turn.output_tokens for turn in self.turns)
        cost = None
        prices = self.settings.prices if self.settings else None
        if prices and read is not None and written is not None:
            cost = (read * prices.input + written * prices.output) / 1e6
        seconds = round(sum(turn.seconds for turn in self.turns), 3)
        return Usage(len(self.turns), read, written, seconds, cost)

    @property
    def model_version(self) -> str | None:
        return next((t.model_version for t in reversed(self.turns) if t.model_version), None)

    @property
    def cut_off(self) -> int:
        return sum(turn.finish == "length" for turn in self.turns)
