"""A service that someone else started, reached at a URL."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import httpx

from contract_scoring.errors import ContractError
from contract_scoring.exchange import Request, Response
from contract_scoring.sidecar import Sidecar, require_sendable
from contract_scoring.target import Forward, ScoringError, SpecmaticJob, SpecmaticRun, Target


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
        self._seconds = seconds
        self._max_bytes = max_bytes
        self._tls = httpx.create_ssl_context(verify=self._origin.scheme == "https")

    @property
    def resettable(self) -> bool:
        return False

    def reset(self) -> None:
        """Its state is not ours to reset."""

    def send(self, request: Request) -> Response:
        require_sendable(request)
        # Only cancellation bounds the total time: httpx's own limits start again with each byte.
        # The thread keeps that event loop apart from any that the caller is running.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, self._bounded(request)).result()

    def specmatic(self, job: SpecmaticJob, forward: Forward) -> SpecmaticRun:
        if self._sidecar is None:
            raise ScoringError("examples are judged by Specmatic, and this target has no sidecar")
        return self._sidecar().specmatic(job, forward)

    async def _bounded(self, request: Request) -> Response:
        try:
            async with asyncio.timeout(self._seconds):
                return await self._exchange(request)
        except TimeoutError:
            failure = f"no whole answer within {self._seconds:g} s"
            return Response(None, failure=failure, timed_out=True)
        except httpx.LocalProtocolError as error:
            raise ScoringError(f"cannot send {request.method} {request.target}: {error}") from error
        except httpx.ConnectError as error:
            return Response(None, failure=f"cannot connect: {error}")
        except httpx.TransportError as error:
            return Response(None, failure=f"unusable answer: {str(error)[:200] or 'reset'}")

    async def _exchange(self, request: Request) -> Response:
        # A bare transport adds no header, cookie or proxy; a new one has no stale connection.
        outgoing = httpx.Request(
            request.method,
            self._origin,
            headers=[(name.encode(), value.strip().encode()) for name, value in request.headers],
            content=request.body,
            extensions={"target": request.target.encode()},
        )
        async with httpx.AsyncHTTPTransport(verify=self._tls) as transport:
            answer = await transport.handle_async_request(outgoing)
            body = bytearray()
            async for chunk in answer.aiter_raw():
                body += chunk
                if len(body) > self._max_bytes:
                    failure = f"unusable answer: the body is over {self._max_bytes} bytes"
                    return Response(None, failure=failure)
        headers = tuple((k.decode("latin-1"), v.decode("latin-1")) for k, v in answer.headers.raw)
        return Response(answer.status_code, headers, bytes(body))


def _origin(url: str) -> httpx.URL:
    try:
        parsed = httpx.URL(url)
        if parsed.scheme in ("http", "https") and parsed.host and (parsed.port or 0) < 65536:
            return httpx.URL(scheme=parsed.scheme, host=parsed.host, port=parsed.port)
    except httpx.InvalidURL:
        pass
    raise ContractError(f"{url!r} is not an HTTP address; give one like http://127.0.0.1:8000")
