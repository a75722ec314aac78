"""Runs jobs on lanes of threads, so that a slow or parked lane never stalls another."""

import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import TypeVar

from harness.scheduling.events import Listener, Notice

T = TypeVar("T")


class StopSignal:
    """`stop` lets running jobs finish. After `abandon`, whatever they produce is dropped."""

    def __init__(self) -> None:
        self.stop = threading.Event()
        self.interrupted = False
        self._abandoned = False
        self._recording = threading.RLock()

    def abandon(self) -> None:
        self.stop.set()
        with self._recording:
            self._abandoned = True

    @contextmanager
    def recording(self) -> Iterator[bool]:
        """Whether a result may still be recorded; `abandon` waits for the block to end."""
        with self._recording:
            yield not self._abandoned


@contextmanager
def _ctrl_c(stop_signal: StopSignal) -> Iterator[None]:
    def handle(number: int, frame: FrameType | None) -> None:
        if stop_signal.interrupted or number != signal.SIGINT:
            raise KeyboardInterrupt
        stop_signal.interrupted = True

    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = {number: signal.signal(number, handle) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def run_lanes(
    lanes: Sequence[tuple[int, Sequence[T]]],
    perform: Callable[[T], None],
    stop_signal: StopSignal,
    listen: Listener,
) -> None:
    """Each lane is a number of threads and its jobs. The first exception stops all, and is raised.

    The threads are daemons, so a second Ctrl-C never waits for a model's reply.
    """
    errors: list[BaseException] = []

    def work(queue: deque[T]) -> None:
        while not stop_signal.stop.is_set():
            try:
                job = queue.popleft()
            except IndexError:
                return
            try:
                perform(job)
            except BaseException as error:
                errors.append(error)
                stop_signal.stop.set()

    threads: list[threading.Thread] = []
    for width, jobs in lanes:
        queue = deque(jobs)
        count = min(width, len(jobs))
        threads += [threading.Thread(target=work, args=[queue], daemon=True) for _ in range(count)]
    try:
        with _ctrl_c(stop_signal):
            for thread in threads:
                thread.start()
            for thread in threads:
                while thread.is_alive():
                    thread.join(0.05)
                    if stop_signal.interrupted and not stop_signal.stop.is_set():
                        stop_signal.stop.set()
                        listen(Notice("Finishing the runs in progress; Ctrl-C again stops now."))
    except BaseException:
        stop_signal.abandon()
        raise
    if errors:
        raise errors[0]
