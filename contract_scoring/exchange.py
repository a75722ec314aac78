"""One HTTP request and what came back, as plain values."""

from msgspec import Struct

Headers = tuple[tuple[str, str], ...]


class Request(Struct, frozen=True):
    method: str
    target: str  # base path, path and query, percent-encoded as they go on the wire
    headers: Headers = ()
    body: bytes = b""


class Response(Struct, frozen=True):
    """`status` is None when no whole answer came; `failure` then says what happened instead."""

    status: int | None
    headers: Headers = ()
    body: bytes = b""
    failure: str = ""
    timed_out: bool = False


class Exchange(Struct, frozen=True):
    request: Request
    response: Response


def header(headers: Headers, name: str) -> str | None:
    """The first value of a header, whatever its case."""
    return next((value for key, value in headers if key.lower() == name.lower()), None)
