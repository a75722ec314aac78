"""Runs a command agent in a workspace container, and brings back the files that it left."""

import io
import tarfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass

from contract_scoring.target import ScoringError
from harness.sandbox.containers import Container, Containers, ContainerSpec
from harness.sandbox.engine import engine_errors
from harness.sandbox.protocol import Files, Limits
from harness.sandbox.step import KILLED, STDOUT, Process, ProcessResult

_COLLECT_SECONDS = 120
_MAX_LISTING_BYTES = 64 * 1024 * 1024
_MAX_FILE_BYTES = 64 * 1024 * 1024
_END = b"end"
# Only regular files, and not the folders that tools fill by themselves.
_LIST = r"""
read -r _; kill -9 -1 2>/dev/null; chmod -R u+rX . 2>/dev/null
find . \( -name .git -o -name node_modules -o -name .venv -o -name __pycache__ \) -prune \
  -o -type f -exec stat --printf '%s %n\0' {} + && printf end
"""
# `sort` reads every name before `tar` prints, so neither side waits for the other.
_FETCH = 'head -c "$1" | sort -z | tar -cf - --null -T - && printf end'
_FETCH_ONE = 'read -r _; [ -f "$1" ] && head -c "$2" -- "$1"; printf end'


@dataclass(frozen=True)
class AgentRun:
    status: int | None  # None where it had to be stopped
    limit: str | None  # the one that ended it, in words
    container: Container  # which holds what it left

    def file(self, path: str) -> bytes:
        """The start of one file, anywhere in the container; empty if there is none."""
        return _printed(self.container, [_FETCH_ONE, "sh", path, str(_MAX_FILE_BYTES)], b"\n", None)

    def sizes(self) -> dict[str, int]:
        """Of each file that it left, by path."""
        listing = _printed(self.container, [_LIST], b"\n", _MAX_LISTING_BYTES)
        sizes = {}
        for entry in listing.split(b"\0")[:-1]:
            with suppress(UnicodeDecodeError):  # no patch could name such a file
                size, _, path = entry.decode().partition(" ./")
                sizes[path] = int(size)
        return sizes

    def read(self, paths: Iterable[str]) -> Files:
        names = b"".join(f"./{path}\0".encode() for path in paths)
        if not names:
            return {}
        archive = _printed(self.container, [_FETCH, "sh", str(len(names))], names, None)
        with tarfile.open(fileobj=io.BytesIO(archive), mode="r:", encoding="utf-8") as opened:
            contents = {m.name.removeprefix("./"): opened.extractfile(m) for m in opened}
            return {path: file.read() for path, file in contents.items() if file}


@contextmanager
def run_agent(
    containers: Containers,
    spec: ContainerSpec,
    files: Files,
    command: str,
    env: Mapping[str, str],
    log: bytearray,
    serve: Callable[[], float] | None = None,
) -> Iterator[AgentRun]:
    """The variables go to the command alone, so the container's own record never holds them.

    `serve` is called over and over while it runs, and gives seconds to add to its time limit.
    """
    container = containers.launch(spec)
    try:
        step = container.start(files, f"exec 3>&-\n{command}", (), env, log)
        deadline = time.monotonic() + spec.limits.test_seconds
        while serve and not (step.ended or step.flooded) and time.monotonic() < deadline:
            deadline += serve()
        step.wait(max(deadline - time.monotonic(), 0))
        ended, outcome = step.ended, step.outcome()
        container.confirm_intact()
        yield AgentRun(outcome.status, _limit_reached(step, ended, outcome, spec.limits), container)
    finally:
        with suppress(ScoringError):
            container.stop()


def _limit_reached(
    step: Process, ended: bool, outcome: ProcessResult, limits: Limits
) -> str | None:
    if outcome.status is None and step.flooded:
        return f"output limit of {step.flood_bytes >> 20} MB"
    if outcome.status is None and not ended:
        return f"time limit of {limits.test_seconds:g} s"
    if outcome.status == KILLED and outcome.out_of_memory:
        return f"memory limit of {limits.memory_mb} MB"
    return None


def _printed(container: Container, script: list[str], stdin: bytes, most: int | None) -> bytes:
    printed = bytearray()
    stream = container.execute(["sh", "-c", *script], stdin, {})
    with closing(stream), engine_errors("copying an agent's files"):
        while frame := stream.read(_COLLECT_SECONDS):
            if frame[0] == STDOUT:
                printed += frame[1]
            if most and len(printed) > most:
                raise ScoringError("the agent left too many files to list; have it clean up")
    # Without the whole answer, missing files would look deleted.
    if not printed.endswith(_END):
        raise ScoringError(
            "the agent's files did not come back; its image needs GNU coreutils, find and tar"
        )
    return bytes(printed[: -len(_END)])
