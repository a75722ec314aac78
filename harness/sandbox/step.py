"""One command run on a workspace's files, the same in a container and in a local folder.

A shell script unpacks the files from its input and runs the command. Whatever the command prints
goes to standard error. Standard output carries lines of JSON: the test runner's, written to
descriptor 3, then the script's own. No file is ever read as a report.
"""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

import msgspec

from contract_scoring.target import ScoringError
from harness.sandbox.background import in_background
from harness.sandbox.output import Capture, readable
from harness.sandbox.protocol import Files, Limits

STDOUT, STDERR = 1, 2
Chunks = Iterator[tuple[int, bytes]]

# The arguments are the archive's size, the command, and the command's own arguments.
UNPACK = """
size=$1 command=$2; shift 2
if ! problem=$(head -c "$size" | tar -xf - 2>&1); then
  printf 'The files could not be written to the workspace:\\n%s\\n' "$problem" >&2
  command='exit 1'
fi
echo '{"began":true}'
"""
RUN = """
sh -c "$command" sh "$@" 3>&1 1>&2 </dev/null 4<&-
status=$?
"""
CONCLUDE = """
printf '\\n{"status":%d,"oom_kills":%d}\\n' "$status" $((oom_kills - earlier_oom_kills))
"""
KILLED = 128 + 9
_REPORT_BYTES = 16 * 1024 * 1024
_FLOOD_FACTOR = 256  # times the output that is kept


class _Line(msgspec.Struct):
    began: bool = False
    passed: tuple[str, ...] = ()
    not_passed: tuple[str, ...] = ()
    status: int | None = None
    oom_kills: int = 0


@dataclass(frozen=True)
class ProcessResult:
    status: int | None  # None while it runs, or if its script was killed
    out_of_memory: bool
    output: str
    passed: tuple[str, ...]
    not_passed: tuple[str, ...]


class Process:
    """Drains a running command's output in the background, so that it never blocks on it."""

    def __init__(self, chunks: Chunks, limits: Limits, log: bytearray | None = None) -> None:
        """`log` is given all that the command prints, until that is a flood."""
        self.ended = False
        self._log = log
        self.flood_bytes = limits.output_bytes * _FLOOD_FACTOR
        self._streams = {STDOUT: Capture(_REPORT_BYTES), STDERR: Capture(limits.output_bytes)}
        self._settled, self._reported = threading.Event(), threading.Event()
        self._reading = in_background(lambda: self._drain(chunks))

    @property
    def flooded(self) -> bool:
        return sum(capture.total for capture in self._streams.values()) > self.flood_bytes

    def wait(self, seconds: float) -> None:
        """Until the command ends or floods its output, or the time is up."""
        self._settled.wait(seconds)
        if self.ended:
            self._reading.result()  # raises if it was the engine that ended the stream

    def begins_within(self, seconds: float) -> bool:
        """Whether its script gets as far as the command."""
        self._reported.wait(seconds)
        return bytes(self._streams[STDOUT]).startswith(b'{"began"')

    def outcome(self) -> ProcessResult:
        ended, report = self.ended, bytes(self._streams[STDOUT])
        output = readable(bytes(self._streams[STDERR]))
        lines = []
        for text in report.splitlines():
            with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                lines.append(msgspec.json.decode(text, type=_Line))
        if ended and not any(line.began for line in lines):  # so none of the files' code has run
            raise ScoringError(f"the sandbox could not start a step: {readable(report)} {output}")
        last = next((line for line in reversed(lines) if line.status is not None), _Line())
        return ProcessResult(
            status=last.status,
            out_of_memory=last.oom_kills > 0,
            output=output,
            passed=tuple(name for line in lines for name in line.passed),
            not_passed=tuple(name for line in lines for name in line.not_passed),
        )

    def _drain(self, chunks: Chunks) -> None:
        try:
            for stream, data in chunks:
                self._streams[stream].add(data)
                if stream == STDOUT:
                    self._reported.set()
                if self.flooded:
                    self._settled.set()
                elif self._log is not None and stream == STDERR:
                    self._log += data
        finally:
            self.ended = True
            self._settled.set()
            self._reported.set()


class Workspace(Protocol):
    """A fresh, empty place for a step."""

    def start(
        self, files: Files, command: str, arguments: Sequence[str], env: Mapping[str, str]
    ) -> Process: ...

    def start_again(
        self,
        files: Files,
        command: str,
        arguments: Sequence[str],
        env: Mapping[str, str],
        spared: str,
    ) -> Process | None:
        """End its processes and remove its files, but for the folder `spared` under $HOME, and
        then start. None where it cannot be wiped.
        """

    def run(self, command: str) -> bytes:
        """What a command prints beside the step that has started. Raises `CommandError`."""

    def confirm_intact(self) -> None:
        """Raise `ScoringError` if it was taken away, so that a failure is not the code's own."""

    def stop(self) -> None:
        """End every process in it before returning. Its files may be removed later."""
