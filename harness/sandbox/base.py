"""The steps that both sandboxes share. Each supplies only workspaces and sidecars."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial

from harness.errors import InputError
from harness.locations import cache_dir
from harness.sandbox.background import in_background
from harness.sandbox.protocol import Environment, Files, Runner, SandboxKind, Service, TestRun
from harness.sandbox.runtimes import ForkServer, load_runtime
from harness.sandbox.shared_workspace import SharedWorkspace, is_wipeable
from harness.sandbox.sidecars import RunningSidecar, SidecarPool
from harness.sandbox.step import Workspace
from harness.sandbox.testing import NO_TESTS, finished_tests


class BaseSandbox(ABC):
    kind: SandboxKind

    def __init__(self, jobs: int) -> None:
        _require_writable_cache()
        self._sidecars = SidecarPool(self._start_sidecar, jobs)

    def warm_up(self) -> None:
        self._sidecars.warm_up()

    def run_tests(self, environment: Environment, files: Files, tests: Sequence[str]) -> TestRun:
        if not tests:
            return NO_TESTS
        command = load_runtime(environment.runtime).run
        workspace = self._workspace(environment, None)
        try:
            step = workspace.start(files, command, tests, self._variables(environment))
            return finished_tests(step, workspace, environment.limits)
        finally:
            in_background(workspace.stop)

    @contextmanager
    def serve(self, environment: Environment, files: Files) -> Iterator[Service]:
        with self._shared(environment) as shared, shared.serve(environment, files) as service:
            yield service

    def one_workspace(self, environment: Environment) -> AbstractContextManager[Runner]:
        is_worth_it = self.kind == "docker" and is_wipeable(environment)
        return self._shared(environment) if is_worth_it else nullcontext(self)

    @contextmanager
    def _shared(self, environment: Environment) -> Iterator[SharedWorkspace]:
        with self._sidecars.lend() as running:
            make = partial(self._workspace, environment, running)
            variables, fork_server = self._variables(environment), self._fork_server(environment)
            shared = SharedWorkspace(running.sidecar, make, variables, self._port, fork_server)
            try:
                yield shared
            finally:
                shared.stop()

    def _fork_server(self, environment: Environment) -> ForkServer | None:
        return None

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
