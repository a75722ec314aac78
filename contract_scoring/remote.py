"""A service that someone else started, reached at a URL."""

import socket
import time
from collections.abc import Callable
from contextlib import suppress
from ssl import SSLContext
from typing import Self

import httpcore
import httpx

from contract_scoring.errors import ContractError
from contract_scoring.exchange import Request, Response, header
from contract_scoring.sidecar import Sidecar, require_sendable
from contract_scoring.target import Forward, ScoringError, SpecmaticJob, SpecmaticRun, Target

Address = tuple[str, int]
_WITH_BODY = ("POST", "PUT", "PATCH")  # they state a length even if it is 0
_SLICE = 16 * 1024
_LONGEST_WAIT = 86_400.0  # a socket takes no endless one


class UrlTarget(Target):
    """Only the URL's origin is used: each request's target already holds the base path.

    `sidecar` is called when Specmatic is needed, and its caller closes what it returns.
    """

    def __init__(
        self,
        url: str,
        sidecar: Callable[[], Sidecar] | None = None,
        *,
        seconds: float = 10,
        max_bytes: int = 4 * 1024 * 1024,
    ) -> None:
        self._origin = _origin(url)
        self._sidecar = sidecar
        self._seconds = min(_LONGEST_WAIT, seconds)
        self._reached: set[Address] = set()
        self._max_bytes = max_bytes
        self._tls = httpx.create_ssl_context(verify=self._origin.scheme == "https")

    @property
    def resettable(self) -> bool:
        return False

    def reset(self) -> None:
        """Its state is not ours to reset."""

    def send(self, request: Request) -> Response:
        require_sendable(request)
        try:
            return self._exchange(request)
        except httpcore.TimeoutException:
            failure = f"no whole answer within {self._seconds:g} s"
            return Response(None, failure=failure, timed_out=True)
        except httpcore.LocalProtocolError as error:
            raise ScoringError(f"cannot send {request.method} {request.target}: {error}") from error
        except httpcore.ConnectError as error:
            return Response(None, failure=f"cannot connect: {error}")
        except (httpcore.NetworkError, httpcore.ProtocolError) as error:
            return Response(None, failure=f"unusable answer: {str(error)[:200] or 'reset'}")

    def specmatic(self, job: SpecmaticJob, forward: Forward) -> SpecmaticRun:
        if self._sidecar is None:
            raise ScoringError("examples are judged by Specmatic, and this target has no sidecar")
        return self._sidecar().specmatic(job, forward)

    def _exchange(self, request: Request) -> Response:
        # A bare connection adds no header, cookie or proxy, and a new one is never stale.
        origin = self._origin
        url = httpcore.URL(
            scheme=origin.raw_scheme, host=origin.raw_host, port=origin.port, target=request.target
        )
        headers = [(name.encode(), value.strip().encode()) for name, value in request.headers]
        if header(request.headers, "host") is None:
            headers.insert(0, (b"Host", origin.netloc))
        content = request.body if request.body or request.method in _WITH_BODY else None
        network, body = _Deadline(time.monotonic() + self._seconds, self._reached), bytearray()
        with (
            httpcore.HTTPConnection(url.origin, self._tls, network_backend=network) as connection,
            connection.stream(request.method, url, headers=headers, content=content) as answer,
        ):
            for chunk in answer.iter_stream():
                body += chunk
                if len(body) > self._max_bytes:
                    failure = f"unusable answer: the body is over {self._max_bytes} bytes"
                    return Response(None, failure=failure)
        received = tuple((k.decode("latin-1"), v.decode("latin-1")) for k, v in answer.headers)
        return Response(answer.status, received, bytes(body))


class _Deadline(httpcore.NetworkBackend, httpcore.NetworkStream):
    """One connection, bounded in all: the library's own limits start again with each byte."""

    _stream: httpcore.NetworkStream

    def __init__(self, deadline: float, reached: set[Address]) -> None:
        self._deadline, self._reached = deadline, reached

    def connect_tcp(self, host: str, port: int, *_: object, **__: object) -> Self:
        """A host's addresses share the time, since one may drop packets, until one has worked."""
        try:
            found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        except OSError as error:
            raise httpcore.ConnectError(error) from error
        addresses = [(str(place[0]), int(place[1])) for *_, place in found]
        *others, last = sorted(addresses, key=lambda address: address not in self._reached)
        for address in others:
            with suppress(httpcore.ConnectError, httpcore.ConnectTimeout):
                return self._connect(address, 1 if address in self._reached else len(addresses))
        return self._connect(last, 1)

    def start_tls(
        self, ssl_context: SSLContext, server_hostname: str | None = None, timeout: object = None
    ) -> Self:
        self._stream = self._stream.start_tls(ssl_context, server_hostname, self._left())
        return self

    def read(self, max_bytes: int, timeout: object = None) -> bytes:
        return self._stream.read(max_bytes, self._left())

    def write(self, buffer: bytes, timeout: object = None) -> None:
        for at in range(0, len(buffer), _SLICE):
            self._stream.write(buffer[at : at + _SLICE], self._left())

    def close(self) -> None:
        self._stream.close()

    def _connect(self, address: Address, shares: int) -> Self:
        self._stream = httpcore.SyncBackend().connect_tcp(*address, self._left() / shares)
        self._reached.add(address)
        return self

    def _left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise httpcore.TimeoutException
        return left


def _origin(url: str) -> httpx.URL:
    try:
        parsed = httpx.URL(url)
        parsed.raw_host.decode().encode("idna")  # as a socket will, which refuses an empty label
        if parsed.scheme in ("http", "https") and parsed.host and (parsed.port or 0) < 65536:
            return httpx.URL(scheme=parsed.scheme, host=parsed.host, port=parsed.port)
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise ContractError(f"{url!r} is not an HTTP address; give one like http://127.0.0.1:8000")
