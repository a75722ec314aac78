"""Containers started ahead of need. Each is used once."""

import threading
from concurrent.futures import Future
from contextlib import suppress

from contract_scoring.target import ScoringError
from harness.sandbox.background import in_background
from harness.sandbox.containers import Container, Containers, ContainerSpec


class ContainerPool:
    """Whoever takes a container will probably want another like it, so one is started."""

    def __init__(self, containers: Containers, most: int) -> None:
        self._containers = containers
        self._most = most
        self._lock = threading.Lock()
        self._waiting: list[tuple[ContainerSpec, Future[Container]]] = []

    def take(self, spec: ContainerSpec) -> Container:
        container = self._take_waiting(spec) or self._containers.launch(spec)
        with self._lock:
            self._waiting.append((spec, in_background(lambda: self._containers.launch(spec))))
            if len(self._waiting) > self._most:
                _, oldest = self._waiting.pop(0)
                in_background(lambda: oldest.result().stop())
        return container

    def _take_waiting(self, spec: ContainerSpec) -> Container | None:
        with self._lock:
            entry = next((entry for entry in self._waiting if entry[0] == spec), None)
            if entry is None:
                return None
            self._waiting.remove(entry)
        # It may have waited for hours, through a restart of the engine.
        with suppress(ScoringError):
            container = entry[1].result()
            group = [container, *(its for _, its in container.companions)]
            if not any(member.ends_within(0) for member in group):
                return container
            container.stop()
        return None
