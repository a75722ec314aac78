"""The client of the warm JVM (docker/sidecar/Driver.java), over its standard input and output."""

import re
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol, TypeVar

import msgspec

from contract_scoring.exchange import Request, Response
from contract_scoring.jvm import (
    JVM_FLAGS,
    SPECMATIC_VERSION,
    JavaProcess,
    licence_end,
    specmatic_jar,
)
from contract_scoring.target import Forward, ScoringError, SpecmaticJob, SpecmaticRun

__all__ = [
    "JVM_FLAGS",
    "SPECMATIC_VERSION",
    "Channel",
    "Sidecar",
    "licence_end",
    "specmatic_jar",
    "start_local_sidecar",
]

_MARK = b"@driftbench "
_PATIENCE = 120.0  # seconds of silence, beyond a command's own limit, before the JVM counts as hung
_TOKEN = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_T = TypeVar("_T")


class Channel(Protocol):
    """The standard input and output of one driver."""

    def write(self, data: bytes) -> None: ...

    def readline(self, timeout: float) -> bytes:
        """The next line, or b"" at the end. Raises `TimeoutError`."""

    def close(self) -> None: ...


class _Reply(msgspec.Struct, frozen=True):
    error: str | None = None
    response: Response | None = None
    ready: bool | None = None
    forward: Request | None = None
    run: SpecmaticRun | None = None


class Sidecar:
    """Calls take turns, except that a job's `forward` may call `send`.

    A fault raises `ScoringError` and leaves the sidecar unhealthy for good: replace it.
    """

    def __init__(self, channel: Channel) -> None:
        self.healthy = True
        self._channel = channel
        self._turn = threading.RLock()
        self._warm = False
        self._noise: deque[bytes] = deque(maxlen=5)  # what the JVM itself printed last

    def send(self, port: int, request: Request, *, seconds: float, max_bytes: int) -> Response:
        """Send `request` to 127.0.0.1, adding only Host, Content-Length and Connection."""
        require_sendable(request)
        with self._conversation():
            self._say(op="send", port=port, request=request, seconds=seconds, max_bytes=max_bytes)
            return _expected(self._hear(seconds).response)

    def wait_ready(self, port: int, path: str | None, seconds: float) -> bool:
        """Whether, in time, the port opened or `path` gave a status below 500."""
        with self._conversation():
            self._say(op="ready", port=port, path=path, seconds=seconds)
            return _expected(self._hear(seconds).ready)

    def specmatic(self, job: SpecmaticJob, forward: Forward) -> SpecmaticRun:
        """Run one job. `forward` gets each request as Specmatic made it, less its framing."""
        with self._conversation():
            self._say(op="specmatic", job={**vars(job), "files": dict(job.files)})
            while (reply := self._hear()).forward is not None:
                self._say(op="answer", response=forward(reply.forward))
            self._warm = True
            return _expected(reply.run)

    def greet(self) -> None:
        """Given no time, it connects to nothing; that it answers shows that the JVM is up."""
        self.wait_ready(1, None, 0)

    def warm_up(self) -> None:
        """Pay for Specmatic's slow first job now, on a built-in one that also checks it."""
        with self._conversation():
            if not self._warm:
                self._say(op="warm_up")
                self._warm = _expected(self._hear().ready)

    def close(self) -> None:
        self.healthy = False
        with suppress(OSError):
            self._channel.close()

    @contextmanager
    def _conversation(self) -> Iterator[None]:
        with self._turn:
            if not self.healthy:
                raise ScoringError("the Specmatic sidecar is closed, or failed earlier")
            try:
                yield
            except BaseException:
                self.healthy = False  # a reply may still be on its way, and would answer the next
                raise

    def _say(self, **command: object) -> None:
        try:
            self._channel.write(msgspec.json.encode(command) + b"\n")
        except (OSError, ValueError) as error:
            raise self._stopped() from error

    def _hear(self, seconds: float = 0) -> _Reply:
        deadline = time.monotonic() + seconds + _PATIENCE
        try:
            while line := self._channel.readline(max(0, deadline - time.monotonic())):
                if line.startswith(_MARK):
                    reply = msgspec.json.decode(line.removeprefix(_MARK), type=_Reply)
                    if reply.error is not None:
                        raise ScoringError(f"the Specmatic sidecar failed: {reply.error}")
                    return reply
                if line.strip():
                    self._noise.append(line.strip()[:300])
        except TimeoutError:
            raise ScoringError("the Specmatic sidecar stopped answering") from None
        except (OSError, ValueError, msgspec.DecodeError) as error:
            raise ScoringError(f"the Specmatic sidecar's reply is unreadable: {error}") from error
        raise self._stopped()

    def _stopped(self) -> ScoringError:
        last_words = b"".join(b"\n" + line for line in self._noise).decode(errors="replace")
        return ScoringError(f"the Specmatic sidecar stopped{last_words}")


def start_local_sidecar(driver: Path, cache: Path) -> Sidecar:
    """A sidecar on this machine's Java. The first start compiles `driver`'s folder to `cache`."""
    return Sidecar(JavaProcess(driver, cache))


def require_sendable(request: Request) -> None:
    """A request that HTTP cannot carry is the caller's fault, and must not fail the service."""
    names = [request.method, *(name for name, _ in request.headers)]
    if (
        not all(_TOKEN.fullmatch(name) for name in names)
        or not re.fullmatch(r"/[!-~]*", request.target)
        or any(re.search(r"[\r\n\0]", value) for _, value in request.headers)
    ):
        raise ScoringError(
            f"cannot send {request.method} {request.target!r}: "
            "its target or a header has a character that HTTP forbids"
        )


def _expected(value: _T | None) -> _T:
    if value is None:
        raise ScoringError("the Specmatic sidecar answered another question than it was asked")
    return value
