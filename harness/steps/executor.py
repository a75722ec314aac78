"""Where steps are performed, and how many at once."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar

from harness.sandbox.docker_sandbox import DockerSandbox
from harness.sandbox.local_sandbox import LocalSandbox
from harness.sandbox.protocol import Environment, Sandbox, SandboxKind
from harness.steps.kinds import Step

T = TypeVar("T")


class Executor(Protocol):
    @property
    def kind(self) -> SandboxKind: ...

    @property
    def jobs(self) -> int:
        """How many steps it performs at once."""

    def prepare(self, environment: Environment) -> None: ...

    def execute(self, step: Step[T], *, alone: bool = False) -> T:
        """With `alone`, no other step shares the machine."""

    def close(self) -> None: ...


class Slots:
    """A first-come semaphore from which one holder may take every slot."""

    def __init__(self, count: int) -> None:
        self._count = self._free = count
        self._queue: deque[object] = deque()
        self._changed = threading.Condition()

    @contextmanager
    def hold(self, *, alone: bool = False) -> Iterator[None]:
        needed, ticket = self._count if alone else 1, object()
        with self._changed:
            self._queue.append(ticket)
            self._changed.wait_for(lambda: self._queue[0] is ticket and self._free >= needed)
            self._queue.popleft()
            self._free -= needed
            self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._free += needed
                self._changed.notify_all()


def open_sandbox(kind: SandboxKind, jobs: int, announce: Callable[[str], None]) -> Sandbox:
    return (DockerSandbox if kind == "docker" else LocalSandbox)(jobs, announce)


class LocalExecutor:
    """Performs steps in one sandbox, on the calling thread."""

    def __init__(self, sandbox: Sandbox, jobs: int) -> None:
        self.sandbox = sandbox
        self.kind = sandbox.kind
        self.jobs = jobs
        self._slots = Slots(jobs)

    def prepare(self, environment: Environment) -> None:
        self.sandbox.prepare(environment)

    def execute(self, step: Step[T], *, alone: bool = False) -> T:
        self.sandbox.warm_up()  # not before, since the cache may hold every result
        with self._slots.hold(alone=alone):
            return step.perform(self.sandbox)

    def close(self) -> None:
        self.sandbox.close()
