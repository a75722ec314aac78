"""A container's first process. It imports the framework once, and forks for each command.

It never imports a file of the workspace. It declines any command that could tell the difference.
"""

import gc
import importlib
import marshal
import os
import re
import runpy
import select
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

from fork_client import ADDRESS

FRAMEWORKS = (b"fastapi", b"flask")
TEST_RUNNER = str(Path(__file__).with_name("run_tests.py"))
READ_AT_IMPORT = re.compile(r"PYTHON|PYDANTIC|OTEL_|LD_|LC_|(LANG|PATH|TZ)$")


class Sought(set[str]):
    """A finder that only notes what is imported, since an optional module may be missing."""

    def find_spec(self, name: str, *_: object) -> None:
        self.add(name)


def load_framework() -> None:
    """Nothing else: a test's libraries could hide an import that the service lacks."""
    code = b"\n".join(path.read_bytes() for path in Path().rglob("*.py"))
    imported = re.findall(rb"(?m)^(?:from|import) (\w+)", code)
    for name in FRAMEWORKS:
        if name in imported:
            importlib.import_module(name.decode())
    gc.freeze()


def script_of(command: list[str]) -> list[str] | None:
    if command[:2] == ["python", TEST_RUNNER]:
        return command[1:]
    if command[0] in ("flask", "uvicorn"):
        return [str(Path(sys.executable).with_name(command[0])), *command[1:]]
    return None


def shadows(modules: set[str]) -> bool:
    """Whether a file that may come first on the path has the name of one of these."""
    return any(
        name.removesuffix(".py") in modules
        for _, folders, files in os.walk(".")
        if "__init__.py" not in files
        for name in (*folders, *files)
    )


def differs_at_import(env: dict[str, str]) -> bool:
    return any(env.get(k) != os.environ.get(k) for k in env if READ_AT_IMPORT.match(k))


def fork_and_report(client: socket.socket) -> None:
    """Returns in the process that is to run the command. Its parent sends on the exit status."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.setsid()
    with suppress(OSError):
        client.send(b"!")
        if not (child := os.fork()):
            return
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        client.send(b"%d" % (status if status >= 0 else 128 - status))
    os._exit(0)


def become(script: list[str], env: dict[str, str], descriptors: list[int]) -> None:
    with suppress(OSError):  # short of memory, the kernel must not pick the first process
        Path("/proc/self/oom_score_adj").write_text("1000")
    for number, descriptor in enumerate(descriptors):
        os.dup2(descriptor, number)
        os.close(descriptor)
    os.environ.clear()
    os.environ.update(env)
    sys.argv, sys.orig_argv = script, [sys.executable, *script]
    sys.path[0] = os.path.dirname(script[0])
    signal.signal(signal.SIGINT, signal.default_int_handler)
    gc.enable()


def serve() -> None:
    """Returns only in a fork. The container ends with its input, as it does without this."""
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a first process gets no signal without a handler
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so the kernel clears away orphans
    sought = Sought(sys.modules)
    sys.meta_path.insert(0, sought)
    os.makedirs(os.path.dirname(ADDRESS))
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener:
        listener.bind(ADDRESS)
        listener.listen()
        while 0 not in select.select([0, listener], [], [])[0]:
            descriptors: list[int] = []
            # Patched code can connect too. Whatever goes wrong, the client is only declined.
            with suppress(Exception), listener.accept()[0] as client:
                request, descriptors, _, _ = socket.recv_fds(client, 1 << 20, 4)
                command, env = marshal.loads(request)
                if (script := script_of(command)) and not differs_at_import(env):
                    load_framework()
                    if not shadows(sought) and not os.fork():
                        fork_and_report(client)
                        break
            for descriptor in descriptors:
                os.close(descriptor)
        else:
            os._exit(0)
    del sys.meta_path[0]
    become(script, env, descriptors)


if __name__ == "__main__":
    serve()
    runpy.run_path(sys.argv[0], run_name="__main__")
