"""A workspace beside a sidecar, in which the steps of one version of the code take turns."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from contract_scoring.sidecar import Sidecar
from harness.sandbox.protocol import Environment, Files, Runner, Service, TestRun
from harness.sandbox.runtimes import ForkServer, load_runtime
from harness.sandbox.service import Instance, RunningService
from harness.sandbox.step import Process, Workspace
from harness.sandbox.testing import NO_TESTS, finished_tests


class SharedWorkspace:
    """Each step finds it wiped. One that cannot be wiped is replaced."""

    def __init__(
        self,
        sidecar: Sidecar,
        make: Callable[[], Workspace],
        variables: Mapping[str, str],
        port: Callable[[], int],
        fork_server: ForkServer | None,
    ) -> None:
        self._sidecar, self._make, self._variables, self._port = sidecar, make, variables, port
        self._forked = fork_server.forked if fork_server else str
        self._workspace: Workspace | None = None

    def run_tests(self, environment: Environment, files: Files, tests: Sequence[str]) -> TestRun:
        if not tests:
            return NO_TESTS
        command = self._forked(load_runtime(environment.runtime).run)
        workspace, step = self._start(environment, files, command, tests, self._variables)
        return finished_tests(step, workspace, environment.limits)

    @contextmanager
    def serve(self, environment: Environment, files: Files) -> Iterator[Service]:
        """The service lives on until the next step, or until `stop`."""

        def launch() -> Instance:
            port = self._port()
            # Descriptor 3 is for a test runner's report.
            command = f"exec 3>&-\n{self._forked(environment.start)}"
            variables = {**self._variables, "PORT": str(port)}
            return Instance(*self._start(environment, files, command, (), variables), port)

        yield RunningService(environment, self._sidecar, launch, self.stop)

    def one_workspace(self, environment: Environment) -> AbstractContextManager[Runner]:
        return nullcontext(self)

    def stop(self) -> None:
        workspace, self._workspace = self._workspace, None
        if workspace is None:
            return
        try:
            workspace.stop()
        except BaseException:
            self._sidecar.close()  # a service may live on in its network
            raise

    def _start(
        self,
        environment: Environment,
        files: Files,
        command: str,
        arguments: Sequence[str],
        env: Mapping[str, str],
    ) -> tuple[Workspace, Process]:
        if self._workspace and is_wipeable(environment):
            spared = load_runtime(environment.runtime).build_cache
            if step := self._workspace.start_again(files, command, arguments, env, spared):
                return self._workspace, step
        self.stop()
        workspace = self._workspace = self._make()
        return workspace, workspace.start(files, command, arguments, env)


def is_wipeable(environment: Environment) -> bool:
    """A companion, or a volume of someone else's image, holds state that a wipe would miss."""
    return not environment.companions and not environment.dockerfile
