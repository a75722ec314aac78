"""The parts of a `multipart/form-data` body, as bytes and back."""

from collections.abc import Sequence
from email import message_from_string
from email.message import Message
from email.utils import collapse_rfc2231_value
from typing import NamedTuple

MULTIPART = "multipart/form-data"
BOUNDARY = "driftbench-boundary"  # fixed, so that a request is the same on every run
_ESCAPES = str.maketrans({'"': "%22", "\r": "%0D", "\n": "%0A"})  # as browsers write them


class FormPart(NamedTuple):
    name: str
    content: bytes
    media_type: str = ""
    filename: str | None = None


def join_parts(parts: Sequence[FormPart]) -> tuple[str, bytes]:
    """The Content-Type and the body."""
    boundary = BOUNDARY
    while any(boundary.encode() in part.content for part in parts):
        boundary += "-x"
    body = b""
    for part in parts:
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="{_escaped(part.name)}"'
        if part.filename is not None:
            head += f'; filename="{_escaped(part.filename)}"'
        if part.media_type:
            head += f"\r\nContent-Type: {part.media_type}"
        body += f"{head}\r\n\r\n".encode(errors="replace") + part.content + b"\r\n"
    return f"{MULTIPART}; boundary={boundary}", body + f"--{boundary}--\r\n".encode()


def split_parts(media_type: str, body: bytes) -> list[FormPart] | None:
    """None where the body is malformed, or has no part."""
    # Latin-1 keeps each byte as one character, so files come through the parser unchanged.
    message = message_from_string(f"Content-Type: {media_type}\r\n\r\n{body.decode('latin-1')}")
    if message.defects or not message.is_multipart():
        return None
    parts = []
    for part in message.get_payload():
        assert isinstance(part, Message)
        name, content = _disposition(part, "name"), part.get_payload()
        if name is None:
            return None
        text = content if isinstance(content, str) else part.as_string().partition("\n\n")[2]
        filename = _disposition(part, "filename")
        parts.append(FormPart(name, text.encode("latin-1"), part.get("Content-Type", ""), filename))
    return parts


def _escaped(name: str) -> str:
    return name.translate(_ESCAPES)


def _disposition(part: Message, key: str) -> str | None:
    value = part.get_param(key, header="Content-Disposition")
    if isinstance(value, str):
        return value.encode("latin-1").decode(errors="replace")
    return None if value is None else collapse_rfc2231_value(value)
