"""A pool of warm sidecars. Each serves one service at a time, and is replaced after a fault."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from contract_scoring.sidecar import Sidecar
from contract_scoring.target import ScoringError
from harness.errors import InputError
from harness.sandbox.background import in_background


@dataclass(frozen=True)
class RunningSidecar:
    """A sidecar, and the network where a service must be for it to reach it."""

    sidecar: Sidecar
    network: str
    stop: Callable[[], None]


class SidecarPool:
    def __init__(self, start: Callable[[], RunningSidecar], size: int) -> None:
        self._start = start
        self._size = size
        self._lock = threading.Lock()
        self._idle: list[Future[RunningSidecar]] = []
        self._lent = 0
        self._open: set[RunningSidecar] = set()
        self._closed = False

    def warm_up(self) -> None:
        with self._lock:
            if not (self._closed or self._idle or self._lent):
                self._idle.append(in_background(lambda: self._started(Sidecar.warm_up)))

    @contextmanager
    def lend(self) -> Iterator[RunningSidecar]:
        """Never waits for another borrower: a caller may hold two services at once."""
        with self._lock:
            self._lent += 1
        running = None
        try:
            running = self._take_idle() or self._started(Sidecar.greet)
            yield running
        except ScoringError:
            if running:
                running.sidecar.close()
            raise
        finally:
            self._take_back(running)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            sidecars, self._open = self._open, set()
        for running in sidecars:
            running.sidecar.close()

    def _take_idle(self) -> RunningSidecar | None:
        while True:
            with self._lock:
                if not self._idle:
                    return None
                ready = next((future for future in self._idle if future.done()), self._idle[0])
                self._idle.remove(ready)
            # If it could not start, the next attempt, in the foreground, says why.
            with suppress(ScoringError, InputError):
                return self._checked(ready.result(), Sidecar.greet)

    def _take_back(self, running: RunningSidecar | None) -> None:
        with self._lock:
            self._lent -= 1
            if running and running.sidecar.healthy and len(self._idle) < self._size:
                returned: Future[RunningSidecar] = Future()
                returned.set_result(running)
                self._idle.insert(0, returned)  # the most used is the warmest
                return
        if running:
            self._discard(running)

    def _started(self, check: Callable[[Sidecar], None]) -> RunningSidecar:
        running = self._start()
        with self._lock:
            self._open.add(running)
            if self._closed:
                running.sidecar.close()
        return self._checked(running, check)

    def _checked(self, running: RunningSidecar, check: Callable[[Sidecar], None]) -> RunningSidecar:
        try:
            check(running.sidecar)
        except BaseException:
            self._discard(running)
            raise
        return running

    def _discard(self, running: RunningSidecar) -> None:
        with self._lock:
            self._open.discard(running)
        running.sidecar.close()
        in_background(running.stop)
