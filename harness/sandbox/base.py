"""The steps that both sandboxes share. Each supplies only workspaces and sidecars."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from harness.errors import InputError
from harness.locations import cache_dir
from harness.sandbox.background import in_background
from harness.sandbox.protocol import Environment, Files, Limits, Service, TestRun
from harness.sandbox.runtimes import load_runtime
from harness.sandbox.service import Instance, RunningService
from harness.sandbox.sidecars import RunningSidecar, SidecarPool
from harness.sandbox.step import KILLED, Process, Workspace


class BaseSandbox(ABC):
    def __init__(self, jobs: int) -> None:
        _require_writable_cache()
        self._sidecars = SidecarPool(self._start_sidecar, jobs)

    def warm_up(self) -> None:
        """Start a sidecar for each job, in the background."""
        self._sidecars.warm_up()

    def run_tests(self, environment: Environment, files: Files, tests: Sequence[str]) -> TestRun:
        if not tests:  # given no paths, a runner would look for tests by itself
            return TestRun(output="There are no test files.")
        command = load_runtime(environment.runtime).run
        workspace = self._workspace(environment, None)
        try:
            step = workspace.start(files, command, tests, self._variables(environment))
            step.wait(environment.limits.test_seconds)
            return _test_run(step, workspace, environment.limits)
        finally:
            in_background(workspace.stop)

    @contextmanager
    def serve(self, environment: Environment, files: Files) -> Iterator[Service]:
        with self._sidecars.lend() as running:
            service = RunningService(
                environment, running.sidecar, lambda: self._launch(environment, files, running)
            )
            try:
                yield service
            finally:
                service.stop()

    def _launch(self, environment: Environment, files: Files, running: RunningSidecar) -> Instance:
        port = self._port()
        variables = {**self._variables(environment), "PORT": str(port)}
        workspace = self._workspace(environment, running)
        try:
            # Descriptor 3 is for a test runner's report.
            step = workspace.start(files, f"exec 3>&-\n{environment.start}", (), variables)
        except BaseException:
            in_background(workspace.stop)
            raise
        return Instance(workspace, step, port)

    def _variables(self, environment: Environment) -> dict[str, str]:
        return {
            **load_runtime(environment.runtime).env,
            **self._runtime_variables(environment),
            **dict(environment.env),
        }

    @abstractmethod
    def _runtime_variables(self, environment: Environment) -> dict[str, str]:
        """Where the runtime is: at least RUNTIME, its folder."""

    @abstractmethod
    def _workspace(self, environment: Environment, beside: RunningSidecar | None) -> Workspace: ...

    @abstractmethod
    def _start_sidecar(self) -> RunningSidecar: ...

    @abstractmethod
    def _port(self) -> int: ...


def _require_writable_cache() -> None:
    try:
        cache_dir().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache_dir()).close()
    except OSError as error:
        raise InputError(
            f"{cache_dir()}: {error.strerror}; set DRIFTBENCH_CACHE to a folder that you can write."
        ) from error


def _test_run(step: Process, workspace: Workspace, limits: Limits) -> TestRun:
    ended = step.ended
    outcome = step.outcome()
    if outcome.status in (None, KILLED) or not outcome.passed or outcome.not_passed:
        workspace.confirm_intact()

    def stopped(why: str, *, hit_limit: bool) -> TestRun:
        output = f"{outcome.output}\n\nThe tests were stopped: {why}.".strip()
        return TestRun(not_passed=outcome.not_passed, output=output, hit_limit=hit_limit)

    if step.flooded:
        return stopped("they printed far too much", hit_limit=False)
    if not ended:
        return stopped(f"they did not finish in {limits.test_seconds:g} s", hit_limit=True)
    if outcome.out_of_memory:
        return stopped(f"they used more than {limits.memory_mb} MB of memory", hit_limit=True)
    if outcome.status in (None, KILLED):
        return stopped("their process was killed", hit_limit=True)
    output = outcome.output
    if not outcome.passed and not outcome.not_passed:
        output += f"\n\nThe test process ended with status {outcome.status} and reported no tests."
    return TestRun(passed=outcome.passed, not_passed=outcome.not_passed, output=output.strip())
