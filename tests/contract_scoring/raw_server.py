"""A server on loopback that answers with whatever bytes a test chooses."""

import re
import socketserver
import threading
from contextlib import contextmanager, suppress


@contextmanager
def raw_server(behave, port=0):
    """Yields the port and the requests seen. `behave(socket, request)` answers each one."""
    seen = []

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            with suppress(OSError):
                head = b""
                while (line := self.rfile.readline()).strip():
                    head += line
                length = re.search(rb"(?i)content-length: (\d+)", head)
                if head:
                    seen.append(head + b"\r\n" + self.rfile.read(int(length[1]) if length else 0))
                    behave(self.connection, seen[-1])

    class Server(socketserver.ThreadingTCPServer):
        daemon_threads = allow_reuse_address = True

    with Server(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.server_address[1], seen
        finally:
            server.shutdown()


def says(data):
    return lambda connection, _: connection.sendall(data)
