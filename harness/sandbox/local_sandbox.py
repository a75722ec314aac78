"""The fallback without an engine: the same steps as local processes. It isolates nothing."""

import os
import shutil
import socket
import sys
import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from contract_scoring.sidecar import start_local_sidecar
from contract_scoring.target import ScoringError
from harness.errors import InputError
from harness.locations import cache_dir, shipped
from harness.sandbox.base import BaseSandbox
from harness.sandbox.host_commands import CommandFailed, run_on_host
from harness.sandbox.local_workspace import LocalWorkspace
from harness.sandbox.protocol import Environment, SandboxKind
from harness.sandbox.pythons import install_python
from harness.sandbox.runtimes import digest_of, load_runtime
from harness.sandbox.sidecars import RunningSidecar

_PIP_INSTALL = ' && "$PREFIX/bin/python" -m pip install --quiet -c constraints.txt -- "$@"'


class LocalSandbox(BaseSandbox):
    kind: SandboxKind = "local"

    def __init__(self, jobs: int, announce: Callable[[str], None]) -> None:
        if os.name != "posix":
            raise InputError("The local sandbox needs Linux or macOS; use Docker, or WSL.")
        super().__init__(jobs)
        self._announce = announce
        self._lock = threading.Lock()
        self._closed = False
        self._workspaces: set[LocalWorkspace] = set()
        self._recent_ports: deque[int] = deque(maxlen=256)

    def prepare(self, environment: Environment) -> None:
        try:
            with self._sidecars.lend():
                pass
        except ScoringError as error:  # most often, there is no Java
            raise InputError(str(error)) from error
        self._prefix(environment)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            workspaces = list(self._workspaces)
        for workspace in workspaces:
            workspace.stop()
        self._sidecars.close()

    def _runtime_variables(self, environment: Environment) -> dict[str, str]:
        runtime = load_runtime(environment.runtime)
        prefix = self._prefix(environment)
        return {
            **{name: v.replace("$PREFIX", str(prefix)) for name, v in runtime.local.env.items()},
            "RUNTIME": str(runtime.folder),
            "PATH": os.pathsep.join([str(prefix / "bin"), os.environ.get("PATH", os.defpath)]),
        }

    def _workspace(self, environment: Environment, beside: RunningSidecar | None) -> LocalWorkspace:
        with self._lock:
            if self._closed:
                raise ScoringError("the sandbox was closed")
            workspace = LocalWorkspace(environment.limits, self._forget)
            self._workspaces.add(workspace)
        return workspace

    def _forget(self, workspace: LocalWorkspace) -> None:
        with self._lock:
            self._workspaces.discard(workspace)

    def _start_sidecar(self) -> RunningSidecar:
        sidecar = start_local_sidecar(shipped("docker") / "sidecar" / "Driver.java", cache_dir())
        return RunningSidecar(sidecar, "host", sidecar.close)

    def _port(self) -> int:
        """A free port, and not one given to a service that has yet to bind it."""
        with self._lock:
            while True:
                with socket.create_server(("127.0.0.1", 0)) as probe:
                    port: int = probe.getsockname()[1]
                if port not in self._recent_ports:
                    self._recent_ports.append(port)
                    return port

    def _prefix(self, environment: Environment) -> Path:
        """The cached folder that stands in for the environment's image, made on first use."""
        runtime = load_runtime(environment.runtime)
        if environment.companions:
            names = ", ".join(companion.name for companion in environment.companions)
            raise InputError(
                f"A service with companions ({names}) cannot run in the local sandbox; "
                "start Docker and use --sandbox docker."
            )
        if environment.dockerfile or (environment.install and runtime.language != "python"):
            raise InputError(
                "A service with its own Dockerfile or Debian packages cannot run in the local "
                "sandbox; start Docker and use --sandbox docker."
            )
        wanted = environment.install, environment.python, environment.constraints
        inputs = (runtime.digest, sys.base_prefix, sys.version, wanted)
        name = f"{runtime.name}-{digest_of({'': repr(inputs).encode()})[:16]}"
        prefix = cache_dir().resolve() / "runtimes" / name
        done = prefix / "done"
        if done.exists():
            return prefix
        with FileLock(prefix.parent / f"{name}.lock"):
            if not done.exists():
                self._announce(f"Setting up the local {runtime.name} runtime (first use only)")
                _set_up(environment, prefix)
                done.touch()
        return prefix


def _set_up(environment: Environment, prefix: Path) -> None:
    runtime = load_runtime(environment.runtime)
    shutil.rmtree(prefix, ignore_errors=True)  # what an interrupted attempt left
    prefix.mkdir()
    script = runtime.local.setup
    if environment.python:
        install_python(environment.python, prefix)
        script = "true"
    script += _PIP_INSTALL if environment.install else ""
    (prefix / "constraints.txt").write_text("\n".join(environment.constraints or ()), "utf-8")
    variables = {"PREFIX": str(prefix), "RUNTIME": str(runtime.folder), "PYTHON": sys.executable}
    try:
        command = ["/bin/sh", "-c", script, "sh", *environment.install]
        run_on_host(command, prefix, {**os.environ, **variables})
    except CommandFailed as error:
        raise InputError(
            f"Without Docker, the {runtime.name} runtime needs {runtime.local.needs}; "
            f"provide that, or start Docker.\n{error}".strip()
        ) from error
