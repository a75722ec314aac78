"""Whose containers are whose, and removing those of owners that have died.

An owner holds a lock on a file named after it. The system frees the lock however the owner ends,
so no process id or clock is trusted. The owners of another host have no file here, so their
containers are never touched.
"""

import hashlib
import socket
import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path

import docker
from docker.errors import APIError, NotFound
from filelock import FileLock, Timeout

from harness.locations import cache_dir
from harness.sandbox.background import in_background
from harness.sandbox.engine import ENGINE_ERRORS

OWNER_LABEL = "driftbench.owner"
_CONFLICT = 409


class Owner:
    def __init__(self, api: docker.APIClient, engine_id: str) -> None:
        self.id = uuid.uuid4().hex
        self._api = api
        # Hosts may share a home folder, and locks do not always hold across it.
        place = hashlib.sha256(f"{socket.gethostname()} {engine_id}".encode()).hexdigest()[:16]
        self._folder = cache_dir() / "owners" / place
        self._lock = FileLock(self._folder / self.id, thread_local=False)
        self._lock.acquire()

    def reap_the_dead(self) -> None:
        for path in self._folder.iterdir():
            # What resists removal keeps its file, and is tried again at the next start.
            with suppress(Timeout, *ENGINE_ERRORS), FileLock(path, blocking=False):
                self._remove_containers(path)

    def resign(self) -> None:
        """Remove this owner's containers."""
        with suppress(*ENGINE_ERRORS):
            self._remove_containers(self._folder / self.id)
        self._lock.release()

    def _remove_containers(self, lock_file: Path) -> None:
        listed = self._api.containers(
            all=True, filters={"label": f"{OWNER_LABEL}={lock_file.name}"}
        )
        removals = [in_background(partial(remove, self._api, found["Id"])) for found in listed]
        for removal in removals:
            removal.result()
        lock_file.unlink(missing_ok=True)


def remove(api: docker.APIClient, container: str) -> None:
    """Return once it is gone, even if someone else began removing it."""
    with suppress(NotFound):
        try:
            api.remove_container(container, force=True, v=True)
        except APIError as error:
            if error.status_code != _CONFLICT:
                raise
            api.wait(container, timeout=api.timeout, condition="removed")
