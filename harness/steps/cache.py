"""Results of steps on disk, keyed by content. It is only a speed-up, so it never raises."""

import functools
import hashlib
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
from harness.locations import shipped
from harness.sandbox.runtimes import load_runtime
from harness.steps.kinds import Step

T = TypeVar("T")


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


class ResultCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, key: str, shape: type[T]) -> T | None:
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
                draft.write_bytes(zlib.compress(msgspec.json.encode(result), 1))
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)

    def drop(self, key: str) -> None:
        with suppress(OSError):
            self._path(key).unlink()

    def _path(self, key: str) -> Path:
        return self._folder / key[:2] / key[2:]
