"""A pool of warm sidecars. Each serves one service at a time, and is replaced after a fault."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from contract_scoring.sidecar import Sidecar
from contract_scoring.target import ScoringFault
from harness.errors import InputError
from harness.sandbox.background import in_background


@dataclass(frozen=True)
class Station:
    """A sidecar, and the network where a service must be for it to reach it."""

    sidecar: Sidecar
    network: str
    stop: Callable[[], None]


class SidecarPool:
    def __init__(self, start: Callable[[], Station], size: int) -> None:
        self._start = start
        self._size = size
        self._lock = threading.Lock()
        self._idle: list[Future[Station]] = []
        self._lent = 0
        self._open: set[Station] = set()
        self._closed = False

    def warm_up(self) -> None:
        with self._lock:
            while not self._closed and len(self._idle) + self._lent < self._size:
                self._idle.append(in_background(lambda: self._started(Sidecar.warm_up)))

    @contextmanager
    def lend(self) -> Iterator[Station]:
        """Never waits for another borrower: a caller may hold two services at once."""
        with self._lock:
            self._lent += 1
        station = None
        try:
            station = self._take_idle() or self._started(_greet)
            yield station
        except ScoringFault:
            if station:
                station.sidecar.close()
            raise
        finally:
            self._take_back(station)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            stations, self._open = self._open, set()
        for station in stations:
            station.sidecar.close()

    def _take_idle(self) -> Station | None:
        while True:
            with self._lock:
                if not self._idle:
                    return None
                ready = next((future for future in self._idle if future.done()), self._idle[0])
                self._idle.remove(ready)
            # If it could not start, the next attempt, in the foreground, says why.
            with suppress(ScoringFault, InputError):
                return self._checked(ready.result(), _greet)

    def _take_back(self, station: Station | None) -> None:
        with self._lock:
            self._lent -= 1
            if station and station.sidecar.healthy and len(self._idle) < self._size:
                returned: Future[Station] = Future()
                returned.set_result(station)
                self._idle.insert(0, returned)  # the most used is the warmest
                return
        if station:
            self._discard(station)

    def _started(self, check: Callable[[Sidecar], None]) -> Station:
        station = self._start()
        with self._lock:
            self._open.add(station)
            if self._closed:
                station.sidecar.close()
        return self._checked(station, check)

    def _checked(self, station: Station, check: Callable[[Sidecar], None]) -> Station:
        try:
            check(station.sidecar)
        except BaseException:
            self._discard(station)
            raise
        return station

    def _discard(self, station: Station) -> None:
        with self._lock:
            self._open.discard(station)
        station.sidecar.close()
        in_background(station.stop)


def _greet(sidecar: Sidecar) -> None:
    """Given no time, it connects to nothing; that it answers shows that the JVM is up."""
    sidecar.wait_ready(1, None, 0)
