"""Performs steps on Dask workers, each with a Docker engine of its own and no shared disk."""

import importlib
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from contract_scoring.target import ScoringError
from harness.errors import InputError
from harness.sandbox.background import in_background
from harness.sandbox.protocol import Environment, SandboxKind
from harness.steps.cache import code_digest
from harness.steps.executor import LocalExecutor, open_sandbox
from harness.steps.kinds import Step

T = TypeVar("T")
_CONNECT_SECONDS = 15
_IDLE_SECONDS = 600


class _Site:
    """A worker's sandbox. It is closed when idle, since a killed coordinator cannot say so."""

    def __init__(self, kind: SandboxKind) -> None:
        self._kind: SandboxKind = kind
        self._lock = threading.Lock()
        self._executor: LocalExecutor | None = None
        self._users = 0
        self._timer: threading.Timer | None = None

    @contextmanager
    def use(self, jobs: int) -> Iterator[LocalExecutor]:
        with self._lock:
            if self._executor is None:
                log = logging.getLogger("distributed.worker").info
                self._executor = LocalExecutor(open_sandbox(self._kind, jobs, log), jobs)
            executor = self._executor
            self._users += 1
        try:
            yield executor
        finally:
            with self._lock:
                self._users -= 1
                if self._timer:
                    self._timer.cancel()
                self._timer = threading.Timer(_IDLE_SECONDS, self.close_if_idle)
                self._timer.daemon = True
                self._timer.start()

    def close_if_idle(self) -> None:
        with self._lock:
            if self._executor and not self._users:
                self._executor.close()
                self._executor = None


_SITES: dict[SandboxKind, _Site] = {"docker": _Site("docker"), "local": _Site("local")}


@contextmanager
def _on_this_worker(kind: SandboxKind, code: str) -> Iterator[LocalExecutor]:
    from distributed import get_worker

    worker = get_worker()
    if code != code_digest():
        raise InputError(
            f"the worker at {worker.address} has another DriftBench than this one, so its "
            "verdicts could differ; install the same version everywhere."
        )
    with _SITES[kind].use(worker.state.nthreads) as executor:
        yield executor


def _prepare(kind: SandboxKind, code: str, environment: Environment) -> None:
    with _on_this_worker(kind, code) as executor:
        executor.prepare(environment)


def _execute(kind: SandboxKind, code: str, step: Step[T], alone: bool) -> T:
    with _on_this_worker(kind, code) as executor:
        return executor.execute(step, alone=alone)


def _release(kind: SandboxKind) -> None:
    _SITES[kind].close_if_idle()


class ClusterExecutor:
    """Dask gives a dead worker's steps to another, which is safe as steps have no side effects."""

    def __init__(self, address: str, kind: SandboxKind, jobs: int | None) -> None:
        try:
            dask = importlib.import_module("distributed")
        except ImportError:
            raise InputError(
                "--scheduler needs Dask; install DriftBench with its `cluster` extra."
            ) from None
        self.kind: SandboxKind = kind
        try:
            # Dask's own time-out does not cover a port that accepts and then says nothing.
            connect = partial(dask.Client, address, timeout=_CONNECT_SECONDS, set_as_default=False)
            self._client = in_background(connect).result(_CONNECT_SECONDS + 2)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise InputError(
                f"no Dask scheduler answers at {address} ({str(error) or 'timed out'}); "
                "start `dask scheduler` there, and check the address and any TLS settings."
            ) from None
        threads = sum(self._client.nthreads().values())
        if not threads:
            self._client.close()
            raise InputError(f"the scheduler at {address} has no workers; start `dask worker`.")
        self.jobs: int = jobs or threads
        self._slots = threading.Semaphore(self.jobs)

    def prepare(self, environment: Environment) -> None:
        for future in self._on_each_worker(_prepare, code_digest(), environment):
            self._result(future)

    def execute(self, step: Step[T], *, alone: bool = False) -> T:
        with self._slots, _cluster_faults():
            future = self._client.submit(
                _execute, self.kind, code_digest(), step, alone, pure=False
            )
            result: T = self._result(future)
            return result

    def close(self) -> None:
        with suppress(ScoringError), _cluster_faults():
            for future in self._on_each_worker(_release):
                future.result(timeout=_CONNECT_SECONDS)
        self._client.close()

    def _on_each_worker(self, function: Callable[..., None], *arguments: object) -> list[Any]:
        with _cluster_faults():
            return [
                self._client.submit(
                    function,
                    self.kind,
                    *arguments,
                    workers=[worker],
                    allow_other_workers=True,  # it may die meanwhile
                    pure=False,
                )
                for worker in self._client.nthreads()
            ]

    def _result(self, future: Any) -> Any:
        with _cluster_faults():
            return future.result()


@contextmanager
def _cluster_faults() -> Iterator[None]:
    try:
        yield
    except (InputError, ScoringError):
        raise
    except Exception as error:  # Dask has no common base for lost workers and closed connections
        raise ScoringError(f"the cluster failed: {type(error).__name__}: {error}") from error
