"""The sandbox proper: every run in a fresh, locked-down container."""

from collections.abc import Callable
from dataclasses import replace

from contract_scoring.sidecar import Sidecar
from harness.sandbox.base import BaseSandbox
from harness.sandbox.companion_server import CompanionSpec
from harness.sandbox.containers import Container, Containers, ContainerSpec
from harness.sandbox.engine import connect, engine_errors
from harness.sandbox.images import Images
from harness.sandbox.ownership import Owner
from harness.sandbox.pool import ContainerPool
from harness.sandbox.protocol import SERVICE_PORT, Environment, Limits, SandboxKind
from harness.sandbox.recipes import environment_recipe, sidecar_recipe
from harness.sandbox.runtimes import ForkServer, load_runtime
from harness.sandbox.shared_workspace import is_wipeable
from harness.sandbox.sidecars import RunningSidecar
from harness.sandbox.streams import LineChannel

_SIDECAR_LIMITS = Limits(memory_mb=1280, processes=1024)
_SIDECAR_COMMAND = (
    "java",
    "@/opt/sidecar/jvm.flags",
    "-XX:SharedArchiveFile=/opt/sidecar/driver.jsa",
    "--class-path=/opt/sidecar/driver.jar:/opt/sidecar/specmatic.jar",
    "Driver",
)
# Its network outlives a run, and a closed connection must not keep the next run off a port.
_NO_TIME_WAIT = (("net.ipv4.tcp_max_tw_buckets", "0"),)
_POOLED_PER_JOB = 4
_FORK_SERVER_MB = 512  # under a lower limit, what it holds could decide a verdict


class DockerSandbox(BaseSandbox):
    kind: SandboxKind = "docker"

    def __init__(self, jobs: int, announce: Callable[[str], None]) -> None:
        super().__init__(jobs)
        api = connect()
        with engine_errors("describing itself"):
            engine = api.info()
        if not (engine.get("MemoryLimit") and engine.get("PidsLimit")):
            announce(
                "This Docker engine cannot limit memory and processes, so a runaway patch can "
                "use all of both; rootless Docker needs cgroup v2 and systemd for that."
            )
        self.owner = Owner(api, engine.get("ID", ""))
        self.owner.reap_the_dead()
        self.images = Images(api, announce)
        self.containers = Containers(api, self.owner)
        self._pool = ContainerPool(self.containers, _POOLED_PER_JOB * jobs)

    def prepare(self, environment: Environment) -> None:
        self.images.ensure_all([environment_recipe(environment), sidecar_recipe()])
        self.companions(environment)

    def companions(self, environment: Environment) -> tuple[CompanionSpec, ...]:
        return tuple(map(self.images.ensure_companion, environment.companions or ()))

    def close(self) -> None:
        self._sidecars.close()
        self.containers.close()

    def _runtime_variables(self, environment: Environment) -> dict[str, str]:
        return {"RUNTIME": "/opt/runtime"}

    def _workspace(self, environment: Environment, beside: RunningSidecar | None) -> Container:
        image = self.images.ensure(environment_recipe(environment))
        network = beside.network if beside else "none"
        companions = self.companions(environment)
        spec = ContainerSpec(image, environment.limits, network, companions=companions)
        if beside and (fork_server := self._fork_server(environment)):
            variables = map("=".join, load_runtime(environment.runtime).env.items())
            spec = replace(spec, command=("env", *variables, *fork_server.server.split()))
        return self._pool.take(spec)

    def _fork_server(self, environment: Environment) -> ForkServer | None:
        """Only the runtime's own libraries are known to bear being loaded early."""
        is_plain = is_wipeable(environment) and not (environment.install or environment.python)
        has_room = environment.limits.memory_mb >= _FORK_SERVER_MB
        return load_runtime(environment.runtime).fork_server if is_plain and has_room else None

    def _start_sidecar(self) -> RunningSidecar:
        image = self.images.ensure(sidecar_recipe())
        spec = ContainerSpec(
            image, _SIDECAR_LIMITS, command=_SIDECAR_COMMAND, sysctls=_NO_TIME_WAIT
        )
        container = self.containers.launch(spec)
        sidecar = Sidecar(LineChannel(container.main))
        return RunningSidecar(sidecar, f"container:{container.id}", container.stop)

    def _port(self) -> int:
        return SERVICE_PORT
