"""A service made of a workspace's files: the scorer's `Target`, in either sandbox."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from contract_scoring.exchange import Request, Response
from contract_scoring.sidecar import Sidecar
from contract_scoring.target import Forward, ScoringError, ServiceDown, SpecmaticJob, SpecmaticRun
from harness.sandbox.protocol import Environment
from harness.sandbox.step import Process, ProcessResult, Workspace

_SLICE_SECONDS = 0.1  # how long a crash at start can go unnoticed
_MESSAGE_CHARACTERS = 4000


@dataclass(frozen=True)
class Instance:
    workspace: Workspace
    step: Process
    port: int


class RunningService:
    resettable = True

    def __init__(
        self,
        environment: Environment,
        sidecar: Sidecar,
        launch: Callable[[], Instance],
        stop: Callable[[], None],
    ) -> None:
        self._environment = environment
        self._sidecar = sidecar
        self._launch = launch
        self._stop = stop
        self._instance: Instance | None = None

    def reset(self) -> None:
        """`launch` ends every process of the last start, and removes its files."""
        self._instance = None
        instance = self._instance = self._launch()
        seconds = self._environment.limits.start_seconds
        deadline = time.monotonic() + seconds
        patience = _SLICE_SECONDS
        while not instance.step.ended and time.monotonic() < deadline:
            asked = time.monotonic()
            if self._sidecar.wait_ready(instance.port, self._environment.ready, patience):
                return
            if time.monotonic() - asked > patience + 0.5:  # it took the request, and is slow
                patience = min(2 * (time.monotonic() - asked), deadline - time.monotonic())
        ended = instance.step.ended
        outcome = _outcome(instance)
        self._instance = None
        self._stop()
        what = f"{_ending(outcome)} at start" if ended else f"was not ready in {seconds:g} s"
        raise ServiceDown(
            f"the service {what}\n{outcome.output[-_MESSAGE_CHARACTERS:]}".strip(),
            hit_limit=not ended or outcome.out_of_memory,
        )

    def send(self, request: Request) -> Response:
        instance = self._instance
        if instance is None:
            raise ScoringError("a request was sent to a service that has not been started")
        limits = self._environment.limits
        response = self._sidecar.send(
            instance.port, request, seconds=limits.request_seconds, max_bytes=limits.response_bytes
        )
        if response.status is not None:
            return response
        instance.step.wait(_SLICE_SECONDS)  # a dying service's socket closes before its step ends
        outcome = _outcome(instance)
        if outcome.status is None:
            return response
        return replace(
            response,
            failure=f"{response.failure}; the service {_ending(outcome)}",
            timed_out=response.timed_out or outcome.out_of_memory,  # load may be to blame for both
        )

    def run(self, command: str) -> bytes:
        if self._instance is None:
            raise ScoringError("a command was run beside a service that has not been started")
        return self._instance.workspace.run(command)

    def specmatic(self, job: SpecmaticJob, forward: Forward) -> SpecmaticRun:
        return self._sidecar.specmatic(job, forward)


def _outcome(instance: Instance) -> ProcessResult:
    """What became of a service that failed, once the sandbox is known not to be the cause."""
    instance.workspace.confirm_intact()
    instance.step.wait(0)
    return instance.step.outcome()


def _ending(outcome: ProcessResult) -> str:
    if outcome.out_of_memory:
        return "was killed for using too much memory"
    return "was killed" if outcome.status is None else f"exited with status {outcome.status}"
