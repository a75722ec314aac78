"""A workspace that is a temporary folder and a process group on this machine."""

import os
import selectors
import shlex
import signal
import subprocess
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from contract_scoring.target import ScoringError
from harness.sandbox.archive import pack
from harness.sandbox.host_commands import run_shell
from harness.sandbox.protocol import Files, Limits
from harness.sandbox.step import CONCLUDE, RUN, STDERR, STDOUT, UNPACK, Chunks, Process

# The input ends when the owner dies, however it dies. Until then this watcher also keeps the
# group's id from being given to another process.
_WATCH_THE_OWNER = """
exec 4<&0
{{ read -r _; rm -rf {folder}; kill -9 0; }} <&4 >/dev/null 2>&1 &
"""
_QUIET_SECONDS = 0.02


class LocalWorkspace:
    def __init__(self, limits: Limits, on_stop: Callable[["LocalWorkspace"], None]) -> None:
        self._limits = limits
        self._on_stop = on_stop
        self._lock = threading.Lock()
        self._stopped = False
        self._env: dict[str, str] = {}
        self._process: subprocess.Popen[bytes] | None = None
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    def start(
        self, files: Files, command: str, arguments: Sequence[str], env: Mapping[str, str]
    ) -> Process:
        archive = pack(files)
        with self._lock:
            self.confirm_intact()
            try:
                process = self._process = self._spawn([str(len(archive)), command, *arguments], env)
            except OSError as error:
                raise ScoringError(f"cannot start a local process: {error}") from error
        assert process.stdin
        with suppress(BrokenPipeError, ValueError):  # it ended early, or was stopped
            process.stdin.write(archive)
            process.stdin.flush()
        return Process(_chunks(process), self._limits)

    def start_again(self, *_: object, **__: object) -> None:
        """A new folder costs less than a wipe."""

    def run(self, command: str) -> bytes:
        assert self._folder
        workspace = Path(self._folder.name, "workspace")
        return run_shell(command, self._limits.start_seconds, workspace, self._env)

    def confirm_intact(self) -> None:
        if self._stopped:
            raise ScoringError("the sandbox was closed")

    def stop(self) -> None:
        with self._lock:
            if self._stopped:
                return
            self._stopped = True
            if process := self._process:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()
                assert process.stdin
                with suppress(BrokenPipeError):
                    process.stdin.close()
            if self._folder:
                self._folder.cleanup()
        self._on_stop(self)

    def _spawn(self, arguments: Sequence[str], env: Mapping[str, str]) -> subprocess.Popen[bytes]:
        self._folder = tempfile.TemporaryDirectory(
            prefix="driftbench-step-", ignore_cleanup_errors=True
        )
        workspace, home = Path(self._folder.name, "workspace"), Path(self._folder.name, "tmp")
        workspace.mkdir()
        home.mkdir()
        self._env = {"HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8", "TZ": "UTC", **env}
        watch = _WATCH_THE_OWNER.format(folder=shlex.quote(self._folder.name))
        return subprocess.Popen(
            ["/bin/sh", "-c", UNPACK + watch + RUN + CONCLUDE, "sh", *arguments],
            cwd=workspace,
            env=self._env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the harness, which lets running steps finish
        )


def _chunks(process: subprocess.Popen[bytes]) -> Chunks:
    """Ends with the script, even if a process in the background holds the pipes open."""
    assert process.stdout and process.stderr
    with process.stdout, process.stderr, selectors.DefaultSelector() as pipes:
        pipes.register(process.stdout, selectors.EVENT_READ, STDOUT)
        pipes.register(process.stderr, selectors.EVENT_READ, STDERR)
        while pipes.get_map():
            ended = process.poll() is not None
            ready = pipes.select(0 if ended else _QUIET_SECONDS)
            if ended and not ready:
                return
            for pipe, _ in ready:
                if data := os.read(pipe.fd, 1 << 16):
                    yield pipe.data, data
                else:
                    pipes.unregister(pipe.fileobj)
