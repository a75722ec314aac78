"""What patched code printed, made short and repeatable enough to show to a model."""

import re

_VARYING = (
    (re.compile(r"\x1b\[[0-9;]*[A-Za-z]"), ""),
    (re.compile(r"[\x00-\x08\x0b-\x1f]"), ""),
    (re.compile(r"\b0x[0-9a-f]{8,}\b"), "0x..."),
    (re.compile(r"(127\.0\.0\.1|localhost|\[::1\]):[3-6]\d{4}\b"), r"\1:PORT"),
    (re.compile(r"(?:/[\w.-]+)*/driftbench-step-\w+/"), "/"),
    (re.compile(r"(?<![\w/])/workspace/"), ""),
)


class Capture:
    """Keeps the head and the tail of a stream of any length, within `limit` bytes."""

    def __init__(self, limit: int) -> None:
        self.total = 0
        self._half = max(1, limit // 2)
        self._head = b""
        self._tail = b""

    def add(self, data: bytes) -> None:
        self.total += len(data)
        room = self._half - len(self._head)
        self._head += data[:room]
        self._tail = (self._tail + data[room:])[-self._half :]

    def __bytes__(self) -> bytes:
        cut = self.total > len(self._head) + len(self._tail)
        return self._head + (b"\n[... output cut ...]\n" if cut else b"") + self._tail


def readable(output: bytes) -> str:
    """Text without control codes, and without the addresses and folders that vary by run."""
    text = output.decode(errors="replace")
    for pattern, replacement in _VARYING:
        text = pattern.sub(replacement, text)
    return text.strip()
