"""Has fork_server.py run a command, and ends as that does. If it declines, runs it as usual."""

import _socket  # `socket` would take as long to import as the interpreter takes to start
import marshal
import os
import sys

ADDRESS = "/tmp/.cache/fork-server/socket"
KILLED = 128 + 9


def main(command: list[str]) -> None:
    descriptors = [n for n in range(4) if os.path.exists(f"/proc/self/fd/{n}")]
    rights = b"".join(n.to_bytes(4, sys.byteorder) for n in descriptors)
    server = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
    try:
        server.connect(ADDRESS)
        request = marshal.dumps((command, dict(os.environ)))
        server.sendmsg([request], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, rights)])
        is_accepted = bool(server.recv(1))
    except OSError:
        is_accepted = False
    if not is_accepted:
        os.execvp(command[0], command)
    os._exit(int(server.recv(8) or KILLED))


if __name__ == "__main__":
    main(sys.argv[1:])
