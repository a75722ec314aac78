"""The built-in providers' HTTP path: one deadline, typed faults and no key let out."""

import contextlib
import socket
import threading
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from typing import Any, TypeVar
from urllib.parse import urlsplit

import httpx

from providers.faults import Misconfigured, ProviderFault, Transient
from providers.keys import KeyRedactor, url_secrets
from providers.protocol import ModelInfo, ModelSettings, Prompt, Reply
from providers.refusals import Advice, classify, error_object, stopped_a_loop

T = TypeVar("T")

CHECK_SECONDS = 30.0
CONNECT_SECONDS = 15.0
MAX_RESPONSE_BYTES = 32 * 2**20


class HttpRefusal(Exception):
    """An error response, kept whole because the client libraries drop its headers."""

    def __init__(self, response: httpx.Response) -> None:
        super().__init__(f"HTTP {response.status_code}")
        self.response = response


class _Deadline:
    """Bounds a whole call. httpx's time-outs bound each read, which a dripping server outlasts."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.passed = False
        self._sockets: list[socket.socket] = []
        self._lock = threading.Lock()
        self._timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), self._expire)
        self._timer.daemon = True
        self._timer.start()

    def trace(self, event: str, info: dict[str, Any]) -> None:
        if event.endswith("connect_tcp.complete"):
            # A copy, since TLS takes over the original.
            with self._lock:
                self._sockets.append(info["return_value"].get_extra_info("socket").dup())
            if self.passed:
                self._expire()

    def _expire(self) -> None:
        with self._lock:
            self.passed = True
            for connection in self._sockets:
                with contextlib.suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._timer.cancel()
        with self._lock:
            for connection in self._sockets:
                connection.close()


class Connection:
    """Give `client_options` to an httpx client, and use it only inside `check` or `complete`."""

    def __init__(self, settings: ModelSettings, url: str, key: str, advice: Advice) -> None:
        self._timeout, self._advice = settings.timeout, advice
        self._call = threading.local()
        self._address = _address(url)
        if not self._address:
            raise Misconfigured(
                f"{settings.title}: the server's address is not an http:// or https:// URL. "
                f"{advice.server}"
            )
        self._redactor = KeyRedactor(settings.title, [key, *url_secrets(url)])

    @property
    def client_options(self) -> dict[str, Any]:
        return {
            # A redirect could take the key to another host.
            "follow_redirects": False,
            # The deadline learns of a socket when it connects, so each call gets its own.
            "limits": httpx.Limits(max_connections=None, max_keepalive_connections=0),
            "event_hooks": {"request": [self._before], "response": [self._after]},
        }

    def check(self, look_up: Callable[[], ModelInfo]) -> ModelInfo:
        info = self._run(look_up, min(self._timeout, CHECK_SECONDS), checking=True)
        version = info.model_version and self._redactor.text(info.model_version)
        return ModelInfo(info.context_size, version)

    def complete(self, generate: Callable[[Prompt], Reply], prompt: Prompt) -> Reply:
        def answer() -> Reply:
            try:
                return generate(prompt)
            except HttpRefusal as refusal:
                if stopped_a_loop(refusal.response.text):
                    return Reply("")
                raise

        reply = self._run(answer, self._timeout, checking=False)
        return self._redactor.reply(reply, prompt)

    def _run(self, action: Callable[[], T], seconds: float, checking: bool) -> T:
        deadline = self._call.deadline = _Deadline(seconds)
        try:
            return action()
        except Exception as error:
            fault = self._explain(error, deadline, checking)
        finally:
            deadline.close()
        # Raised outside the handler, so that no chained exception carries the key.
        raise self._redactor.fault(fault)

    def _explain(self, error: Exception, deadline: _Deadline, checking: bool) -> ProviderFault:
        server = f"the server at {self._address}"
        if isinstance(error, ProviderFault):
            return error
        if isinstance(error, HttpRefusal):
            got = error.response
            return classify(got.status_code, got.headers, got.text, self._advice, datetime.now(UTC))
        if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | ConnectionError):
            # Once a matrix is under way, an absent server is most likely restarting.
            kind = Misconfigured if checking else Transient
            cause = f" ({error})" if isinstance(error, httpx.HTTPError) else ""
            return kind(f"{server} cannot be reached{cause}. {self._advice.server}")
        if deadline.passed or isinstance(error, httpx.TimeoutException):
            advice = self._advice.server if checking else "For a slow model, raise its timeout."
            return Transient(f"{server} gave no whole answer in {deadline.seconds:g} s. {advice}")
        if isinstance(error, httpx.HTTPError):
            return Transient(f"the connection to {server} broke ({type(error).__name__}: {error}).")
        # Only the type: a parser's message may quote a shortened key, which no mask would match.
        odd = f"{server} sent something that is not its API's answer ({type(error).__name__})."
        return Misconfigured(f"{odd} {self._advice.server}") if checking else Transient(odd)

    def _before(self, request: httpx.Request) -> None:
        deadline: _Deadline = self._call.deadline
        timeout = httpx.Timeout(None, connect=min(deadline.seconds, CONNECT_SECONDS))
        request.extensions.update(trace=deadline.trace, timeout=timeout.as_dict())

    def _after(self, response: httpx.Response) -> None:
        assert isinstance(response.stream, httpx.SyncByteStream)
        # Capped as it arrives and again as it is unpacked, which may make it far larger.
        packed = httpx.Response(200, headers=response.headers, stream=_Capped(response.stream))
        response.headers.pop("Content-Encoding", None)
        with contextlib.closing(response.stream):
            response.stream = _Capped(packed.iter_bytes())
            response.read()
        if not response.is_success or error_object(response.text):
            raise HttpRefusal(response)


class _Capped(httpx.SyncByteStream):
    def __init__(self, stream: Iterable[bytes]) -> None:
        self._stream = stream

    def __iter__(self) -> Iterator[bytes]:
        size = 0
        for chunk in self._stream:
            size += len(chunk)
            if size > MAX_RESPONSE_BYTES:
                raise Transient(f"the response ran past {MAX_RESPONSE_BYTES} bytes.")
            yield chunk


def _address(url: str) -> str:
    """The part of a URL that is safe to show, or "" if it is no URL."""
    try:
        parts = urlsplit(url)
        httpx.URL(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except (ValueError, httpx.InvalidURL):
        return ""
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}" if usable else ""
