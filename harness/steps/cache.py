"""Results of steps on disk, keyed by content. It is only a speed-up, so no disk fault raises."""

import functools
import hashlib
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

import msgspec

import contract_scoring
import harness.sandbox
import harness.steps
from contract_scoring.sidecar import SPECMATIC_VERSION
from harness.errors import InputError
from harness.locations import shipped
from harness.sandbox.runtimes import load_runtime
from harness.steps.kinds import Step

T = TypeVar("T")
DEFAULT_MB = 512
_BLOCK = 4096  # the least that a file takes on most disks
_HEX = "[0-9a-f]"
_ENTRIES = f"{_HEX * 2}/{_HEX * 62}*"  # and drafts; a user's result folders may lie beside them


@functools.cache
def code_digest() -> str:
    """The code itself, not its version number: an edit in a checkout must not hit old entries."""
    packages = (contract_scoring, harness.sandbox, harness.steps)
    files = [path for package in packages for path in Path(package.__path__[0]).rglob("*.py")]
    files += [path for path in shipped("docker").rglob("*") if path.is_file()]
    contents = sorted(path.read_bytes() for path in files if path.suffix != ".pyc")
    return hashlib.sha256(b"\0".join(contents)).hexdigest()


def step_key(step: Step[object], sandbox: str) -> str:
    runtime = load_runtime(step.environment.runtime).digest
    parts = (step.phase, step, sandbox, runtime, SPECMATIC_VERSION, code_digest())
    return hashlib.sha256(msgspec.msgpack.encode(parts, order="deterministic")).hexdigest()


def size_limit() -> int:
    """In bytes."""
    given = os.environ.get("DRIFTBENCH_CACHE_MB", "").strip() or str(DEFAULT_MB)
    if not (given.isdecimal() and len(given) < 12):
        raise InputError(
            f'DRIFTBENCH_CACHE_MB is "{given}"; set it to a whole number of megabytes, such as '
            f"{DEFAULT_MB}."
        )
    return int(given) << 20


class ResultCache:
    """Past `limit` bytes, the entries that have gone unused the longest are removed."""

    def __init__(self, folder: Path, limit: int = DEFAULT_MB << 20) -> None:
        self._folder = folder
        self._limit = limit
        self._room = 0  # what may be written before the folder is measured again

    def get(self, key: str, shape: type[T]) -> T | None:
        with suppress(OSError):
            os.utime(self._path(key))
        try:
            return msgspec.json.decode(zlib.decompress(self._path(key).read_bytes()), type=shape)
        except (OSError, zlib.error, msgspec.DecodeError):
            return None

    def put(self, key: str, result: object) -> None:
        path = self._path(key)
        draft = path.with_suffix(f".{uuid4().hex[:8]}")
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                size = draft.write_bytes(zlib.compress(msgspec.json.encode(result), 1))
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
            self._room -= max(size, _BLOCK)
            if self._room < 0:
                self._trim()

    def drop(self, key: str) -> None:
        with suppress(OSError):
            self._path(key).unlink()

    def _trim(self) -> None:
        """It leaves a tenth free, so that measuring is rare."""
        self._room, entries = self._limit // 10, []
        for path in self._folder.glob(_ENTRIES):
            with suppress(OSError):  # another process may be trimming too
                stat = path.stat()
                entries.append((stat.st_mtime_ns, max(stat.st_size, _BLOCK), path))
        left = self._limit - self._limit // 10
        for _, size, path in sorted(entries, reverse=True):
            if size <= left:
                left -= size
            else:
                path.unlink(missing_ok=True)

    def _path(self, key: str) -> Path:
        return self._folder / key[:2] / key[2:]
