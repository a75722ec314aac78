"""The sandbox proper: every step in a fresh, locked-down container."""

from collections.abc import Callable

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
_POOLED_PER_JOB = 4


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
        return self._pool.take(spec)

    def _start_sidecar(self) -> RunningSidecar:
        image = self.images.ensure(sidecar_recipe())
        spec = ContainerSpec(image, _SIDECAR_LIMITS, command=_SIDECAR_COMMAND)
        container = self.containers.launch(spec)
        sidecar = Sidecar(LineChannel(container.main))
        return RunningSidecar(sidecar, f"container:{container.id}", container.stop)

    def _port(self) -> int:
        return SERVICE_PORT
