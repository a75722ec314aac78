"""Runs steps inside the verifier's container, which has no engine. Each has a user of its own, so
patched code can read neither the oracle nor another step's files, and cannot write a reward."""

import itertools
import shlex
import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from harness.harbor.image import HOME
from harness.sandbox.local_sandbox import LocalSandbox
from harness.sandbox.local_workspace import LocalWorkspace
from harness.sandbox.protocol import Environment, Files, Limits
from harness.sandbox.sidecars import RunningSidecar
from harness.sandbox.step import Process

_FIRST_USER = 40000
_NOT_INHERITED = ("HOME", "HOSTNAME", "PWD", "BASE")
# The pipes change owner too, or the step could not open /dev/stdout.
_AS_USER = """\
echo "step{user}:x:{user}:{user}::$HOME:/bin/sh" >>/etc/passwd &&
chown -R {user}:{user} .. && chown {user} /dev/fd/2 /dev/fd/3 &&
exec setpriv --reuid={user} --regid={user} --clear-groups --no-new-privs sh -c {command} sh "$@"
"""


class _UserWorkspace(LocalWorkspace):
    def __init__(
        self, limits: Limits, on_stop: Callable[[LocalWorkspace], None], user: int
    ) -> None:
        super().__init__(limits, on_stop)
        self._user = user

    def start(
        self, files: Files, command: str, arguments: Sequence[str], env: Mapping[str, str]
    ) -> Process:
        as_user = _AS_USER.format(user=self._user, command=shlex.quote(command))
        return super().start(files, as_user, arguments, env)

    def stop(self) -> None:
        super().stop()
        # Those of the user's processes that left the step's group.
        subprocess.run(["/bin/sh", "-c", "kill -9 -1"], user=self._user, capture_output=True)


class InImageSandbox(LocalSandbox):
    def __init__(self, environment: Environment) -> None:
        """`environment` is the one that the image was built for."""
        super().__init__(1, print)
        self._environment = environment
        self._users = itertools.count(_FIRST_USER)
        written = Path(HOME, "variables").read_text().split("\0")
        pairs = (entry.partition("=") for entry in written if entry)
        self._image = {name: value for name, _, value in pairs if name not in _NOT_INHERITED}

    def _runtime_variables(self, environment: Environment) -> dict[str, str]:
        path = self._image["PATH"]
        if environment.install != self._environment.install:  # the service before an upgrade
            path = path.replace("/opt/venv/", "/opt/old/")
        return {**self._image, "PATH": path, "RUNTIME": "/opt/runtime"}

    def _workspace(self, environment: Environment, beside: RunningSidecar | None) -> LocalWorkspace:
        with self._lock:
            workspace = _UserWorkspace(environment.limits, self._forget, next(self._users))
            self._workspaces.add(workspace)
        return workspace
