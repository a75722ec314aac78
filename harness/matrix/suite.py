"""The contract suite, as the scheduler sees it."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from harness.corpus.criteria import prepare_environments
from harness.corpus.inspection import document_problems
from harness.corpus.task import Task
from harness.errors import InputError
from harness.matrix.controls import control, shell_control
from harness.matrix.evidence import describe
from harness.matrix.run import perform, rescore
from harness.matrix.shell import SHELL
from harness.matrix.solver import Solver
from harness.matrix.verdicts import verdict_in_words
from harness.scheduling.suite import Result, Run
from harness.steps.runner import StepRunner
from journal.artifacts import CHANGES, artifact_path
from journal.plan import Plan
from journal.records import ContractRecord
from journal.standing import RunKey
from providers.protocol import Prompt, Reply


def require_scorable(tasks: Iterable[Task]) -> None:
    if problems := dict.fromkeys(line for task in tasks for line in document_problems(task)):
        raise InputError("\n".join(problems))


def prepare_tasks(tasks: Iterable[Task], steps: StepRunner) -> None:
    """Refuse a task that could never be scored, and build the images of the rest."""
    listed = list(tasks)
    require_scorable(listed)
    prepare_environments(listed, steps)


class ContractSuite:
    shape = ContractRecord

    def __init__(
        self, plan: Plan, tasks: Sequence[Task], solvers: Sequence[Solver], steps: StepRunner
    ) -> None:
        self.plan = plan
        self.models = {s.label: s.provider_settings for s in solvers if s.provider_settings}
        self.jobs = steps.executor.jobs
        self._tasks = {task.id: task for task in tasks}
        self._solvers = {solver.label: solver for solver in solvers}
        self._steps = steps

    def needs_model(self, folder: Path, previous: ContractRecord) -> bool:
        return artifact_path(folder, previous, CHANGES) is None

    def prepare(self, keys: Sequence[RunKey]) -> None:
        needed = dict.fromkeys(key.task for key in keys)
        prepare_tasks((self._tasks[task] for task in needed), self._steps)

    def control(self, key: RunKey) -> Callable[[Prompt], Reply]:
        model = self.plan.models[key.model]
        answering = shell_control if model.solver == SHELL else control
        return answering(model.model.partition(":")[2], self._tasks[key.task])

    def perform(self, run: Run[ContractRecord]) -> Result[ContractRecord]:
        task = self._tasks[run.key.task]
        if run.previous:
            scoring_hash = run.header["scoring_hash"]
            return rescore(run.folder, run.previous, scoring_hash, task, self._steps)
        return perform(run, task, self._solvers[run.key.model], self._steps)

    def describe(self, record: ContractRecord) -> str:
        return describe(record)

    def verdict(self, record: ContractRecord) -> str:
        return verdict_in_words(record)
