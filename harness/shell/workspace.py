"""The workspace that a model works in. No container is held between its commands.

Each command's output and effect are saved, so a resumed run goes on from the very same files.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Self

from msgspec import Struct

from contract_scoring.target import ScoringError
from harness.corpus.task import Task
from harness.files import changes_between, is_litter
from harness.matrix.agent_files import require_storable, select_work
from harness.sandbox.containers import ContainerSpec
from harness.sandbox.docker_sandbox import DockerSandbox
from harness.sandbox.protocol import Files
from harness.scheduling.limits import Halted
from harness.shell.commands import CommandRunner
from harness.shell.image import shell_image, shell_variables
from harness.shell.snapshot import (
    Delta,
    Snapshot,
    delta_between,
    with_delta,
    with_files,
    workspace_files,
)
from journal.replies import SavedReplies
from scaffold.shell_loop import CommandResult
from scaffold.shell_prompt import ShellLimits

# The dates are fixed, so that a resumed run makes the same commit again.
_FIRST_COMMIT = """
set -e
git config --global user.name Developer
git config --global user.email developer@localhost
git init -q -b main --template=
mkdir .git/info && printf '__pycache__/\\n.pytest_cache/\\n' >.git/info/exclude
git add -Af
GIT_AUTHOR_DATE='1700000000 +0000' GIT_COMMITTER_DATE='1700000000 +0000' \\
  git -c maintenance.auto=false commit -q --allow-empty -m 'Initial commit'
"""


class _SavedCommand(Struct):
    command: str
    result: CommandResult
    delta: Delta


class ShellWorkspace:
    def __init__(
        self,
        runner: CommandRunner,
        given: Files,
        saved: SavedReplies | None = None,
        stopping: Callable[[], bool] = lambda: False,
    ) -> None:
        self._runner, self._given, self._saved, self._stopping = runner, given, saved, stopping
        self._count = 0
        setting_up = replace(runner, limits=ShellLimits())
        result, self._snapshot = setting_up.run(with_files({}, given), _FIRST_COMMIT)
        if result.status != 0:
            raise ScoringError(f"the shell could not be set up: {result.undone or result.output}")

    @classmethod
    def open(
        cls,
        sandbox: DockerSandbox,
        task: Task,
        given: Files,
        limits: ShellLimits,
        saved: SavedReplies | None = None,
        stopping: Callable[[], bool] = lambda: False,
    ) -> Self:
        """Of the task, only its environments and the names of its existing tests are used."""
        environment = task.environment
        image, companions = shell_image(sandbox.images, task), sandbox.companions(environment)
        spec = ContainerSpec(image, environment.limits, companions=companions)
        variables = shell_variables(environment, task.baseline_tests)
        runner = CommandRunner(sandbox.containers, spec, variables, limits)
        return cls(runner, given, saved, stopping)

    @property
    def files(self) -> Files:
        return self._work(self._snapshot)

    def run(self, command: str) -> CommandResult:
        self._count += 1
        done = self._saved and self._saved.get(self._count, _SavedCommand)
        if not done or done.command != command:
            if self._stopping():
                raise Halted
            done = self._run_anew(command)
            if self._saved:
                self._saved.discard_after(self._count)  # they followed another command
                self._saved.save(self._count, done)
        self._snapshot = with_delta(self._snapshot, done.delta)
        return done.result

    def put_back(self, files: Files) -> None:
        self._snapshot = with_files(self._snapshot, files)

    def _run_anew(self, command: str) -> _SavedCommand:
        result, after = self._runner.run(self._snapshot, command)
        try:
            require_storable(changes_between(self._given, self._work(after)))
        except ScoringError:  # the model's own doing, which it can put right
            why = "it left more files, or a larger one, in /workspace than a patch can hold"
            return _SavedCommand(command, replace(result, undone=why), {})
        return _SavedCommand(command, result, delta_between(self._snapshot, after))

    def _work(self, snapshot: Snapshot) -> Files:
        left = workspace_files(snapshot)
        work = select_work(self._given, {path: len(content) for path, content in left.items()})
        untouched = {path: content for path, content in self._given.items() if is_litter(path)}
        return untouched | {path: left[path] for path in work.paths}
