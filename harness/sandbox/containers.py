"""Locked-down containers. Every container of a sandbox is made here, and removed by `close`."""

import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import docker
from docker.errors import APIError

from contract_scoring.target import ScoringError
from harness.sandbox.archive import pack
from harness.sandbox.background import in_background
from harness.sandbox.companion_server import CompanionServer, CompanionSpec
from harness.sandbox.container_scripts import STEP, wipe
from harness.sandbox.engine import ENGINE_ERRORS, engine_errors
from harness.sandbox.output import readable
from harness.sandbox.ownership import OWNER_LABEL, Owner, remove
from harness.sandbox.protocol import CommandError, Files, Limits
from harness.sandbox.step import KILLED, STDERR, STDOUT, Chunks, Process
from harness.sandbox.streams import Stream

WORKSPACE = "/workspace"
_NOBODY = 65534
_GONE = (404, 409)
_DYING_SECONDS = 2
# A workspace's first process waits for the end of its input, which comes when its owner dies.
# Ignoring SIGCHLD has the kernel clear away orphans, which count against the process limit.
_IDLE = ("env", "--ignore-signal=CHLD", "cat")
_COMPANION_IDLE = ("cat",)  # someone else's image may lack GNU's env
_BESIDE = 'read -r _; sh -c "$1" </dev/null; printf "\\n%d" $? >&2'
_WIPE_SECONDS = 30


@dataclass(frozen=True)
class ContainerSpec:
    image: str
    limits: Limits
    network: str = "none"  # or "container:ID", to share that one's loopback
    command: tuple[str, ...] = _IDLE  # it must end when its input does
    writable: tuple[str, ...] = ()  # folders, besides the workspace and /tmp
    companions: tuple[CompanionSpec, ...] = ()
    sysctls: tuple[tuple[str, str], ...] = ()


class Container:
    """A running container. With the default command it is a `Workspace`."""

    def __init__(self, api: docker.APIClient, id: str, main: Stream, limits: Limits) -> None:
        self.id = id
        self.main = main  # the input and output of its first process
        self._api = api
        self._limits = limits
        self._streams = [main]
        self._env: dict[str, str] = {}
        # Their containers idle until the step starts, so a waiting one holds no port.
        self.companions: list[tuple[CompanionSpec, Container]] = []
        self._servers: list[CompanionServer] = []

    def execute(self, command: Sequence[str], stdin: bytes, env: Mapping[str, str]) -> Stream:
        """Start a command, which must read `stdin` before it prints, or its first output is lost.

        The input is never closed, since TLS and SSH connections cannot close one direction.
        """
        with engine_errors("starting a command"):
            made = self._api.exec_create(self.id, list(command), stdin=True, environment=dict(env))
            stream = Stream(self._api.exec_start(made["Id"], socket=True))
            self._streams.append(stream)
            with suppress(ConnectionError):  # it ended early; its output says why
                stream.write(stdin)
        return stream

    def start(
        self,
        files: Files,
        command: str,
        arguments: Sequence[str],
        env: Mapping[str, str],
        log: bytearray | None = None,
    ) -> Process:
        self._env = {**self._start_companions(), **env}
        return Process(self._step(STEP, files, command, arguments), self._limits, log)

    def start_again(
        self,
        files: Files,
        command: str,
        arguments: Sequence[str],
        env: Mapping[str, str],
        spared: str,
    ) -> Process | None:
        self._env = dict(env)
        try:
            chunks = self._step(wipe(spared) + STEP, files, command, arguments)
        except ScoringError:
            return None
        step = Process(chunks, self._limits)
        return step if step.begins_within(_WIPE_SECONDS) else None

    def _step(self, script: str, files: Files, command: str, arguments: Sequence[str]) -> Chunks:
        archive = pack(files)
        words = ["sh", "-c", script, "sh", str(len(archive)), command, *arguments]
        return self.execute(words, archive, self._env).chunks()

    def run(self, command: str) -> bytes:
        printed = {STDOUT: bytearray(), STDERR: bytearray()}
        deadline = time.monotonic() + self._limits.start_seconds
        with closing(
            self.execute(["sh", "-c", _BESIDE, "sh", command], b"\n", self._env)
        ) as stream:
            try:
                while frame := stream.read(max(deadline - time.monotonic(), 0.001)):
                    printed[frame[0]] += frame[1]
                    if sum(map(len, printed.values())) > self._limits.memory_mb << 20:
                        raise CommandError(command, KILLED, "It printed far too much.")
            except TimeoutError:
                raise CommandError(command, None, readable(bytes(printed[STDERR]))) from None
        errors, _, status = readable(bytes(printed[STDERR])).rstrip().rpartition("\n")
        if status != "0":
            raise CommandError(command, int(status) if status.isdecimal() else None, errors)
        return bytes(printed[STDOUT])

    def _start_companions(self) -> dict[str, str]:
        """The variables that hold their addresses."""
        servers = [CompanionServer(spec, its.execute) for spec, its in self.companions]
        for server in servers:
            server.wait_ready(self._limits.start_seconds)
        self._servers = servers
        return dict(pair for spec, _ in self.companions for pair in spec.companion.variables)

    def confirm_intact(self) -> None:
        for server in self._servers:
            server.confirm_up()
        with engine_errors("checking a container"):
            with suppress(ScoringError, TimeoutError):
                probe = self.execute(["head", "-c", "1"], b"!", {})
                with closing(probe):
                    if probe.read(_DYING_SECONDS) == (STDOUT, b"!"):
                        return
            # It is either going, or too full of processes to take another.
            if self.ends_within(_DYING_SECONDS):
                raise ScoringError("a container was stopped from outside while it was in use")
            if self._api.inspect_container(self.id)["State"]["Status"] != "running":
                raise ScoringError("a container was paused or stopped while it was in use")

    def ends_within(self, seconds: float) -> bool:
        try:
            return self.main.read(seconds) is None
        except (TimeoutError, BlockingIOError):
            return False
        except OSError:
            return True

    def stop(self) -> None:
        """The engine then removes it, in its own time.

        Raises if a companion had failed: a service without its database answers 500, which must
        not be scored as drift.
        """
        servers, self._servers = self._servers, []
        try:
            for server in servers:
                server.confirm_up()
        finally:
            stopping = [in_background(its.stop) for _, its in self.companions]
            self._kill()
            for stopped in stopping:
                stopped.result()

    def _kill(self) -> None:
        try:
            with engine_errors("stopping a container"):
                try:
                    self._api.kill(self.id)
                except APIError as error:
                    if error.status_code not in _GONE:
                        remove(self._api, self.id)
        finally:
            for stream in self._streams:
                stream.close()


class Containers:
    def __init__(self, api: docker.APIClient, owner: Owner) -> None:
        self._api = api
        self._owner = owner
        self._changed = threading.Condition()
        self._creating = 0
        self._closed = False

    def launch(self, spec: ContainerSpec) -> Container:
        container = self._launch_one(spec)
        shared = spec.network.startswith("container:")
        network = spec.network if shared else f"container:{container.id}"
        try:
            for one in spec.companions:
                its = ContainerSpec(one.image, spec.limits, network, _COMPANION_IDLE, one.writable)
                container.companions.append((one, self._launch_one(its)))
        except BaseException:
            with suppress(ScoringError):
                container.stop()
            raise
        return container

    def _launch_one(self, spec: ContainerSpec) -> Container:
        with self._creation(), engine_errors("starting a container"):
            config = _config(spec, self._owner.id)
            made = self._api.create_container_from_config(config)["Id"]  # type: ignore[no-untyped-call]
            try:
                attached = {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1}
                main = Stream(self._api.attach_socket(made, params=attached))
                self._api.start(made)
            except BaseException:
                with suppress(*ENGINE_ERRORS):
                    remove(self._api, made)
                raise
            return Container(self._api, made, main, spec.limits)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.wait_for(lambda: not self._creating, timeout=10)
        self._owner.resign()
        self._api.close()

    @contextmanager
    def _creation(self) -> Iterator[None]:
        with self._changed:
            if self._closed:
                raise ScoringError("the sandbox was closed")
            self._creating += 1
        try:
            yield
        finally:
            with self._changed:
                self._creating -= 1
                self._changed.notify_all()


def _config(spec: ContainerSpec, owner: str) -> dict[str, Any]:
    """Spelled out, because the library's own adds the user's proxy settings and their passwords."""
    limits = spec.limits
    writable = f"rw,exec,nosuid,nodev,size={limits.workspace_mb}m,uid={_NOBODY},gid={_NOBODY}"
    return {
        "Image": spec.image,
        "Entrypoint": list(spec.command),
        "Cmd": [],
        "User": f"{_NOBODY}:{_NOBODY}",
        "WorkingDir": WORKSPACE,
        "Env": ["HOME=/tmp", "LANG=C.UTF-8", "TZ=UTC"],
        "Labels": {OWNER_LABEL: owner},
        "OpenStdin": True,
        "StdinOnce": True,
        "Healthcheck": {"Test": ["NONE"]},
        "HostConfig": {
            "AutoRemove": True,
            "NetworkMode": spec.network,
            "Sysctls": dict(spec.sysctls),
            "IpcMode": "private",
            "ReadonlyRootfs": True,
            "Tmpfs": dict.fromkeys((WORKSPACE, "/tmp", *spec.writable), writable),
            "CapDrop": ["ALL"],
            "SecurityOpt": ["no-new-privileges"],
            "Memory": limits.memory_mb << 20,
            "MemorySwap": limits.memory_mb << 20,
            "PidsLimit": limits.processes,
            "Ulimits": [{"Name": "core", "Soft": 0, "Hard": 0}],
            "LogConfig": {"Type": "none"},
        },
    }
