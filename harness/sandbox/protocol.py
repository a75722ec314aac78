"""What a sandbox is asked to do. Every argument is a value, so it can be hashed or sent away."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Literal, Protocol

from msgspec import UNSET, Struct, UnsetType

from contract_scoring.target import ScoringError, Target

Files = Mapping[str, bytes]
SandboxKind = Literal["docker", "local"]
SERVICE_PORT = 8000  # in Docker, where each sidecar has a network of its own


class Limits(Struct, frozen=True, kw_only=True):
    """What patched code may use."""

    test_seconds: float = 120
    start_seconds: float = 60
    request_seconds: float = 10
    memory_mb: int = 1024
    processes: int = 256
    workspace_mb: int = 256
    output_bytes: int = 64 * 1024
    response_bytes: int = 4 * 1024 * 1024


class Companion(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A server, such as a database, that each step gets afresh on its loopback interface."""

    name: str  # a folder under docker/companions/, or else its image
    digest: str | None = None  # of that folder
    description: str  # a sentence for the prompt
    port: int
    variables: tuple[tuple[str, str], ...]  # how the service and its tests find it
    env: tuple[tuple[str, str], ...] = ()  # the server's own variables
    command: str | None = None  # a shell command, in place of the image's
    ready: str = "true"  # a shell command that succeeds once the open port is usable
    writable: tuple[str, ...] = ()  # folders, besides /tmp and the image's volumes


class Environment(Struct, frozen=True, kw_only=True):
    """How one service is built and started."""

    runtime: str  # a folder under docker/
    start: str  # a shell command, run in the workspace, that listens on 127.0.0.1:$PORT
    ready: str | None = None  # a path to poll; without one, an open port is enough
    env: tuple[tuple[str, str], ...] = ()
    install: tuple[str, ...] = ()  # pip requirements for Python, else Debian packages
    dockerfile: str | None = None  # the text of a Dockerfile that builds on the runtime's image
    limits: Limits = Limits()
    # Unset is left out of the encoding, so the hashes of services without any stay as stored.
    companions: tuple[Companion, ...] | UnsetType = UNSET
    python: str | UnsetType = UNSET  # a version, in place of the runtime and its packages
    constraints: tuple[str, ...] | UnsetType = UNSET  # on what `install` brings, from a lock file
    context: tuple[tuple[str, bytes], ...] | UnsetType = UNSET  # the files that `dockerfile` sees


class TestRun(Struct, frozen=True, kw_only=True):
    """What the runner reported."""

    passed: tuple[str, ...] = ()  # test ids, repeated if the runner repeated them
    not_passed: tuple[str, ...] = ()  # failed, erred or skipped
    output: str = ""
    hit_limit: bool = False  # it timed out or was killed for memory

    def passes(self, expected: frozenset[str]) -> bool:
        is_clean = not self.hit_limit and expected.isdisjoint(self.not_passed)
        return is_clean and expected.issubset(self.passed)


class Service(Target, Protocol):
    def run(self, command: str) -> bytes:
        """What a shell command prints, beside the running service and with its variables.

        Raises `CommandError`.
        """


class CommandError(ScoringError):
    def __init__(self, command: str, status: int | None, errors: str) -> None:
        ending = "did not end in time" if status is None else f"exited with status {status}"
        super().__init__(f"`{command.strip()}` {ending}\n{errors[-2000:]}".strip())
        self.hit_limit = status is None


class Runner(Protocol):
    """Faults of the engine raise `ScoringError`; those of set-up, `InputError`."""

    def run_tests(self, environment: Environment, files: Files, tests: Sequence[str]) -> TestRun:
        """Run the test files at the paths `tests` in a clean workspace that holds `files`."""

    def serve(self, environment: Environment, files: Files) -> AbstractContextManager[Service]:
        """A service made of `files`, beside a sidecar. It starts at the first `reset`."""

    def one_workspace(self, environment: Environment) -> AbstractContextManager["Runner"]:
        """For steps in turn on one version of the code, so that they share its compilation.

        No later step sees what an earlier one left, unless that code hid it on purpose.
        """


class Sandbox(Runner, Protocol):
    """Thread-safe."""

    @property
    def kind(self) -> SandboxKind: ...

    def prepare(self, environment: Environment) -> None:
        """Build whatever this environment needs, unless it is there already."""

    def warm_up(self) -> None:
        """Start a sidecar in the background, if there is none, so that no score waits for it."""

    def close(self) -> None:
        """Remove everything this sandbox started, even while steps are running."""
