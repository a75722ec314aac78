"""A response's body without its content coding. A request that names none allows any."""

import zlib

from contract_scoring.exchange import Response, header

MAX_DECODED_BYTES = 16 * 2**20
_WINDOWS = {"gzip": (31,), "x-gzip": (31,), "deflate": (15, -15)}  # some omit deflate's header


class Undecodable(Exception):
    """The body cannot be judged. `corrupt` says that this is the service's fault."""

    def __init__(self, reason: str, *, corrupt: bool = False) -> None:
        super().__init__(reason)
        self.corrupt = corrupt


def decoded_body(response: Response) -> bytes:
    """Raises `Undecodable`."""
    body = response.body
    codings = (header(response.headers, "content-encoding") or "").lower().split(",")
    for coding in reversed([coding.strip() for coding in codings]):
        if body and coding not in ("", "identity"):
            body = _inflated(body, coding)
    return body


def unchecked_body(response: Response) -> str:
    """Why the judge passed over this body; empty where it did not."""
    try:
        decoded_body(response)
    except Undecodable as error:
        return "" if error.corrupt else f"the body {error}"
    return ""


def _inflated(data: bytes, coding: str) -> bytes:
    if coding not in _WINDOWS:
        raise Undecodable(f"has the coding {coding}, which is not read")
    for window in _WINDOWS[coding]:
        stream = zlib.decompressobj(window)
        try:
            body = stream.decompress(data, MAX_DECODED_BYTES + 1)
        except zlib.error:
            continue
        if len(body) > MAX_DECODED_BYTES:
            raise Undecodable(f"is over {MAX_DECODED_BYTES} bytes once decompressed")
        if stream.unused_data.strip(b"\0"):
            raise Undecodable(f"is several {coding} streams, which are not read")
        if stream.eof:
            return body
    raise Undecodable(f"is not valid {coding}", corrupt=True)
