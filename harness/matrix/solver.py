"""A solver turns what an agent may see into files. Everything after that is shared."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from harness.corpus.task import Service, Task
from harness.files import Changes
from harness.matrix.controls import answer_of, answers_of
from harness.sandbox.protocol import Files
from harness.scheduling.conversation import Conversation
from harness.scheduling.model_client import ModelClient
from harness.scheduling.planning import planned_model
from journal.plan import PlannedModel
from journal.replies import SavedReplies
from providers.protocol import ModelSettings
from scaffold.conditions import Condition
from scaffold.loop import Attempt, attempt
from scaffold.prompt import SCAFFOLD, Failure, TaskView
from scaffold.workspace import apply_changes


@dataclass(frozen=True)
class SolverInput:
    """All that a solver is given: no oracle, acceptance test or patch is reachable from it."""

    task_id: str
    seed: int
    view: TaskView
    service: Service
    conversation: Conversation
    check: Callable[[Files], Failure | None]  # the feedback for a repair
    saved: SavedReplies
    stopping: Callable[[], bool]
    client: ModelClient | None = None
    artifacts: dict[str, bytes] = field(default_factory=dict)  # kept even if it ends in a fault


@dataclass(frozen=True)
class Solution:
    attempt: Attempt
    log: str = ""


def outside_attempt(view: TaskView, changes: Changes, reason: str = "") -> Attempt:
    """Changes made outside the fixed scaffold, under the same write rules."""
    applied = apply_changes(view, view.files, changes)
    return Attempt(
        files=applied.files,
        turns=0,
        contract_write=applied.contract_write,
        leniencies=("protected",) if applied.protected else (),
        gate_failures=0,
        reason="; ".join(filter(None, [reason, *map(str, applied.problems)])),
    )


class Solver(Protocol):
    @property
    def label(self) -> str: ...

    @property
    def planned(self) -> PlannedModel: ...

    @property
    def provider_settings(self) -> ModelSettings | None:
        """None unless a provider answers for it."""

    def seeds(self, task: Task, condition: Condition, asked: range) -> tuple[int, ...]: ...

    def replayed(self, task: Task, condition: Condition, seed: int) -> object:
        """The patch that it will answer with, to be hashed; None where that is not known."""

    def solve(self, assignment: SolverInput) -> Solution: ...


@dataclass(frozen=True)
class FixedScaffold:
    """A model, or a control, behind the one published prompt."""

    settings: ModelSettings

    @property
    def label(self) -> str:
        return self.settings.title

    @property
    def planned(self) -> PlannedModel:
        return planned_model(self.settings, SCAFFOLD)

    @property
    def provider_settings(self) -> ModelSettings | None:
        return None if self.settings.provider == "control" else self.settings

    def seeds(self, task: Task, condition: Condition, asked: range) -> tuple[int, ...]:
        can_answer = self.provider_settings or answers_of(self.settings.name, task)
        return tuple(asked) if can_answer else ()

    def replayed(self, task: Task, condition: Condition, seed: int) -> object:
        return None if self.provider_settings else answer_of(self.settings.name, task, seed)

    def solve(self, assignment: SolverInput) -> Solution:
        return Solution(attempt(assignment.view, assignment.conversation.ask, assignment.check))
