"""A model, or a control, behind the shell scaffold."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, replace

import msgspec

from harness.corpus.task import Task
from harness.matrix.solver import FixedScaffold, Solution, SolverInput
from harness.sandbox.docker_sandbox import DockerSandbox
from harness.scheduling.planning import planned_model
from harness.shell.image import has_old_packages
from harness.shell.workspace import ShellWorkspace
from harness.steps.opening import Announce
from journal.plan import PlannedModel
from providers.protocol import ModelSettings, Prompt
from scaffold.conditions import Condition
from scaffold.shell_loop import attempt_in_shell
from scaffold.shell_prompt import SHELL_SCAFFOLD, ShellLimits, opening_prompt

SHELL = "shell"


class ShellScaffold:
    def __init__(self, settings: ModelSettings, limits: ShellLimits) -> None:
        fixed = FixedScaffold(settings)  # the two differ in how they ask, not in whom
        self.label, self.provider_settings = fixed.label, fixed.provider_settings
        self.seeds, self.replayed = fixed.seeds, fixed.replayed
        self._settings, self._limits = settings, limits
        self._sandbox: DockerSandbox | None = None
        self._tasks: dict[str, Task] = {}

    @property
    def planned(self) -> PlannedModel:
        model = planned_model(self._settings, SHELL_SCAFFOLD, SHELL)
        return msgspec.structs.replace(model, settings=model.settings | asdict(self._limits))

    def first_prompt(self, task: Task, condition: Condition) -> Prompt:
        view = task.view(condition)
        return opening_prompt(view, self._limits, old_packages=has_old_packages(task))

    @contextmanager
    def at_work(self, tasks: Sequence[Task], announce: Announce) -> Iterator[None]:
        """Commands always run on this machine's engine, wherever the scoring does."""
        self._tasks = {task.id: task for task in tasks}
        with closing(DockerSandbox(1, announce)) as self._sandbox:
            yield

    def solve(self, assignment: SolverInput) -> Solution:
        assert self._sandbox is not None
        task, view, saved = self._tasks[assignment.task_id], assignment.view, assignment.saved
        commands = replace(saved, attempt_hash=f"{saved.attempt_hash}-command")
        workspace = ShellWorkspace.open(
            self._sandbox,
            task,
            view.files,
            self._limits,
            commands if self.provider_settings else None,
            assignment.stopping,
        )
        opening, ask = self.first_prompt(task, view.condition), assignment.conversation.send
        return Solution(
            attempt_in_shell(view, opening, self._limits, workspace, ask, assignment.check)
        )
