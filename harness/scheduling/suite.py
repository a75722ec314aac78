"""What a suite gives the scheduler, and what it is given for each run."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Protocol

from harness.scheduling.conversation import Conversation
from harness.scheduling.model_client import ModelClient
from journal.plan import Plan
from journal.reader import R
from journal.standing import RunKey
from providers.protocol import ModelSettings, Prompt, Reply


@dataclass(frozen=True)
class Run(Generic[R]):
    key: RunKey
    header: Mapping[str, Any]  # the record's key and hashes, to pass to its constructor
    conversation: Conversation
    folder: Path
    previous: R | None  # the same attempt's record, where that needs only scoring again
    stopping: Callable[[], bool]  # once true, nothing slow should be begun; raise `Halted`
    client: ModelClient | None = None


@dataclass(frozen=True)
class Result(Generic[R]):
    """The scheduler adds the usage, the times and the transcript's turns."""

    record: R
    artifacts: Mapping[str, bytes] = field(default_factory=dict)
    instruction: str = ""
    log: str = ""


class Suite(Protocol[R]):
    @property
    def shape(self) -> type[R]:
        """Its record type, whose own fields all have defaults."""

    @property
    def plan(self) -> Plan:
        """What this command asks for, with the cells in the order they should run."""

    @property
    def models(self) -> Mapping[str, ModelSettings]:
        """By label, those that a provider answers for."""

    @property
    def jobs(self) -> int:
        """How many runs can usefully be past their model call at once."""

    def needs_model(self, folder: Path, previous: R) -> bool:
        """False where the record's artifacts are enough to score it again."""

    def prepare(self, keys: Sequence[RunKey]) -> None:
        """Set up for these runs, raising for anything that the user must fix."""

    def control(self, key: RunKey) -> Callable[[Prompt], Reply]:
        """What answers in place of a provider, for a model that is not in `models`."""

    def perform(self, run: Run[R]) -> Result[R]: ...

    def describe(self, record: R) -> str:
        """A scored record's outcome, in a few words."""

    def verdict(self, record: R) -> str:
        """All of a scored record's outcome that the figures rest on, to tell if it changed."""
