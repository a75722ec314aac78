"""Shows the scheduler's events on standard error: a live bar, or plain lines for a log."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from harness.scheduling.events import Event, Finished, Listener, Started
from reports.layout.text import visible


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


class _Display:
    def __init__(self) -> None:
        self._console = Console(
            stderr=True, soft_wrap=True, markup=False, highlight=False, emoji=False
        )
        self.bar = Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}"),
            console=self._console,
            transient=True,
            refresh_per_second=2,
            redirect_stdout=False,
        )
        self._task = self.bar.add_task("", start=False)
        self._lock = threading.Lock()
        self._done = self._total = 0
        self._began = time.monotonic()

    def __call__(self, event: Event) -> None:
        with self._lock:
            if isinstance(event, Started):
                self._start(event)
            elif isinstance(event, Finished):
                self._finish(event)
            else:
                self._console.print(visible(event.text))

    def _start(self, event: Started) -> None:
        self._total, self._began = event.to_do, time.monotonic()
        earlier = f" ({event.done_before} already done)" if event.done_before else ""
        self._console.print(f"Runs to do: {event.to_do or 'none'}{earlier}.")
        if event.to_do and self._console.is_terminal:
            self.bar.reset(self._task, total=event.to_do)
            self.bar.start()

    def _finish(self, event: Finished) -> None:
        self._done += 1
        seconds = (time.monotonic() - self._began) / self._done * (self._total - self._done)
        left = f"about {duration(seconds)} left" if self._done < self._total else "done"
        line = f"{event.run_id} {event.title}: {event.outcome}"
        if self._console.is_terminal:
            self.bar.update(self._task, completed=self._done, description=left)
        else:
            line = f"[{self._done}/{self._total}, {left}] {line}"
        self._console.print(visible(line))


@contextmanager
def show_progress() -> Iterator[Listener]:
    display = _Display()
    try:
        yield display
    finally:
        if display.bar.live.is_started:
            display.bar.stop()
