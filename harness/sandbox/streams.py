"""The input and output of a process in a container, over the engine's hijacked connection."""

import socket
import struct
import time
from contextlib import suppress
from typing import Any

from harness.sandbox.engine import engine_errors
from harness.sandbox.step import Chunks

_HEADER = struct.Struct(">BxxxI")  # the stream's number, and the frame's length
_WRITE_SECONDS = 120


class Stream:
    """One thread at a time may read or write; any may close."""

    def __init__(self, connection: Any) -> None:
        self._connection = connection  # it owns the socket, which closes when it is collected
        self._socket: socket.socket = getattr(connection, "_sock", connection)
        self._pending = bytearray()

    def write(self, data: bytes) -> None:
        self._socket.settimeout(_WRITE_SECONDS)
        self._socket.sendall(data)

    def read(self, timeout: float | None) -> tuple[int, bytes] | None:
        """The next frame, or None at the end. Raises `TimeoutError`."""
        while True:
            if len(self._pending) >= _HEADER.size:
                stream, length = _HEADER.unpack_from(self._pending)
                end = _HEADER.size + length
                if len(self._pending) >= end:
                    data = bytes(self._pending[_HEADER.size : end])
                    del self._pending[:end]
                    return stream, data
            self._socket.settimeout(timeout)
            try:
                received = self._socket.recv(1 << 16)
            except ConnectionResetError:  # the process ended without reading all its input
                return None
            if not received:
                return None
            self._pending += received

    def chunks(self) -> Chunks:
        with engine_errors("reading a container's output"):
            while frame := self.read(None):
                yield frame

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # unlike close, this wakes a reader
        with suppress(OSError, ValueError):
            self._connection.close()
            self._socket.close()


class LineChannel:
    """A sidecar's `Channel`: its standard output and error, as whole lines."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._unread = {1: bytearray(), 2: bytearray()}

    def write(self, data: bytes) -> None:
        self._stream.write(data)

    def readline(self, timeout: float) -> bytes:
        deadline = time.monotonic() + timeout
        while True:
            for unread in self._unread.values():
                if end := unread.find(b"\n") + 1:
                    line = bytes(unread[:end])
                    del unread[:end]
                    return line
            left = deadline - time.monotonic()
            if left <= 0:
                raise TimeoutError
            frame = self._stream.read(left)
            if frame is None:
                return b""
            self._unread[frame[0]] += frame[1]

    def close(self) -> None:
        self._stream.close()
