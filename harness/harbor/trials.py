"""The trials of Harbor jobs as solvers, so that what each agent left is scored again here."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from contract_scoring.target import ScoringError
from harness.corpus.task import Task
from harness.errors import InputError
from harness.files import read_file
from harness.harbor.case import ORGANISATION, SUBMISSION, Submission, harbor_name, view_hash
from harness.matrix.predictions import SOLVER
from harness.matrix.solver import Solution, SolverInput, outside_attempt
from journal.plan import PlannedModel
from scaffold.conditions import CONDITIONS, Condition

T = TypeVar("T")
_DEPTH = 2  # a folder of jobs, a job, a trial
# The agent had finished, so these do not keep us from scoring its work.
_OF_THE_VERIFIER = ("RewardFileNotFoundError", "VerifierTimeoutError")
_LIMITS = ("AgentTimeoutError", "ContextWindowExceededError", "ContextLengthExceededError")


class _Policy(Struct, frozen=True):
    has_valid_reward: bool = False


class _Error(Struct, frozen=True):
    exception_type: str
    policy: _Policy = _Policy()


class _Model(Struct, frozen=True):
    name: str
    provider: str | None = None


class _Agent(Struct, frozen=True):
    name: str
    version: str = ""
    model_info: _Model | None = None


class _Result(Struct, frozen=True):
    """The part of a trial's result.json that we read."""

    task_name: str
    trial_name: str
    agent_info: _Agent
    started_at: str | None = None
    exception_info: _Error | None = None

    @property
    def label(self) -> str:
        agent, model = self.agent_info, self.agent_info.model_info
        name = f"harbor:{agent.name}" + (f"@{agent.version}" if agent.version else "")
        return f"{name}:{'/'.join(filter(None, (model.provider, model.name)))}" if model else name


class _Trial(Struct, frozen=True):
    result: _Result
    submission: Submission | None


@dataclass(frozen=True)
class Trials:
    """One agent's trials, by task and condition. Their order is their seed."""

    label: str
    trials: Mapping[tuple[str, str], Sequence[_Trial]]
    provider_settings = None

    @property
    def planned(self) -> PlannedModel:
        return PlannedModel(model=self.label, solver=SOLVER, scaffold="harbor-1")

    def seeds(self, task: Task, condition: Condition, asked: range) -> tuple[int, ...]:
        return tuple(range(len(self.trials.get((task.id, condition.name), ()))))

    def replayed(self, task: Task, condition: Condition, seed: int) -> object:
        return self.trials[task.id, condition.name][seed]

    def solve(self, assignment: SolverInput) -> Solution:
        view = assignment.view
        trial = self.trials[assignment.task_id, view.condition.name][assignment.seed]
        submission, error = trial.submission, trial.result.exception_info
        name = f"Harbor's trial {trial.result.trial_name}"
        if error and error.exception_type in _OF_THE_VERIFIER and submission:
            error = None
        limited = error is not None and error.exception_type in _LIMITS
        # As for a command agent, to fail before any work is taken for a fault of the set-up.
        worked = limited or bool(submission and submission.changes)
        if error and not (submission and worked and error.policy.has_valid_reward):
            raise ScoringError(f"{name} ended in {error.exception_type}; run it again in Harbor")
        if submission is None:
            raise ScoringError(f"{name} has no verifier/{SUBMISSION}; run it with the verifier")
        if submission.view_hash != view_hash(view):
            raise ScoringError(f"{name} was made on another version of the task; export it again")
        ending = "the agent was stopped by" if limited else "the agent ended in"
        notes = (f"{ending} {error.exception_type}" if error else "", submission.note)
        reason = "; ".join(filter(None, notes))
        return Solution(outside_attempt(view, submission.changes, reason), log=f"See {name}.")


def _trial_folders(folder: Path, depth: int) -> Iterator[Path]:
    if (folder / "trial.log").is_file():
        yield folder
    elif depth:
        for inner in sorted(folder.glob("[!.]*/")):
            yield from _trial_folders(inner, depth - 1)


def _read(path: Path, shape: type[T]) -> T:
    remedy = "let Harbor finish or redo that trial, or move its folder away"
    try:
        return msgspec.json.decode(read_file(path, remedy), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{path}: cannot be read ({error}); {remedy}.") from None


def read_trials(folder: Path, known: Sequence[str]) -> tuple[Trials, ...]:
    """`known` holds the corpus's task ids. Trials of other benchmarks are passed over."""
    cells = {harbor_name(task, name): (task, name) for task in known for name in CONDITIONS}
    trials = []
    for place in _trial_folders(folder, _DEPTH):
        result, left = _read(place / "result.json", _Result), place / "verifier" / SUBMISSION
        if result.task_name in cells:
            trials.append(_Trial(result, _read(left, Submission) if left.exists() else None))
        elif result.task_name.startswith(ORGANISATION):
            raise InputError(
                f"{place}: there is no task for {result.task_name}; pass the --task-dir that it "
                "was exported from."
            )
    if not trials:
        raise InputError(
            f"{folder}: holds no Harbor trial of an exported task; name a job's folder, or a "
            "predictions file."
        )
    grouped: dict[str, dict[tuple[str, str], list[_Trial]]] = defaultdict(dict)
    for trial in sorted(
        trials, key=lambda one: (one.result.started_at or "", one.result.trial_name)
    ):
        grouped[trial.result.label].setdefault(cells[trial.result.task_name], []).append(trial)
    return tuple(Trials(label, its) for label, its in grouped.items())
