"""The one writer of a result folder."""

import os
import threading
from collections.abc import Mapping
from pathlib import Path
from types import TracebackType
from typing import Self

import msgspec
from filelock import FileLock, Timeout

from journal.artifacts import write_artifacts
from journal.disk import sync_folder, writing
from journal.errors import JournalError
from journal.reader import JOURNAL, R

_BLOCK = 1 << 16


class JournalWriter:
    """Holds the folder's lock, which the system releases if the process is killed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.warnings: list[str] = []
        self._path = folder / JOURNAL
        self._lock = FileLock(folder / ".lock", thread_local=False)
        self._appending = threading.Lock()

    def __enter__(self) -> Self:
        with writing(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                raise JournalError(
                    f"{self.folder}: another DriftBench is writing here; "
                    "wait for it to end, or use another --out."
                ) from None
        try:
            with writing(self._path):
                self._mend_last_line()
                sync_folder(self.folder)
        except BaseException:
            self._lock.release()
            raise
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._lock.release()

    def append(self, record: R, artifacts: Mapping[str, bytes]) -> R:
        """Write the artifacts, then the line that names them."""
        if artifacts:
            place = write_artifacts(self.folder, record.run_id, artifacts)
            record = msgspec.structs.replace(record, artifacts=place)
        line = memoryview(msgspec.json.encode(record) + b"\n")
        with self._appending, writing(self._path), self._path.open("ab", buffering=0) as file:
            end = file.tell()
            try:
                while line:
                    line = line[file.write(line) :]
                os.fsync(file.fileno())
            except OSError:
                # Half a line would swallow the next record.
                file.truncate(end)
                raise
        return record

    def _mend_last_line(self) -> None:
        with self._path.open("a+b") as file:
            start = file.seek(0, os.SEEK_END)
            tail = b""
            while start and b"\n" not in tail:
                size = min(start, _BLOCK)
                start = file.seek(start - size)
                tail = file.read(size) + tail
            torn = tail.rpartition(b"\n")[2]
            if not torn:
                return
            try:
                msgspec.json.decode(torn)
            except (msgspec.DecodeError, UnicodeDecodeError):
                aside = self._path.with_suffix(".torn")
                with aside.open("ab") as kept:
                    kept.write(torn + b"\n")
                file.truncate(start + len(tail) - len(torn))
                self.warnings.append(f"{self._path}: the torn last line was moved to {aside}.")
            else:
                file.write(b"\n")
