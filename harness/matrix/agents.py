"""A command agent as a solver: it works in a container, and what it leaves is the patch."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace

import msgspec

from contract_scoring.target import ScoringError
from harness.config import AgentSettings
from harness.corpus.task import Service, Task
from harness.errors import InputError
from harness.files import changes_between, is_litter
from harness.matrix.agent_files import require_storable, select_work
from harness.matrix.agent_secrets import blank_keys, redact_log
from harness.matrix.solver import Solution, SolverInput, outside_attempt
from harness.sandbox.agent_step import AgentRun, run_agent
from harness.sandbox.containers import ContainerSpec
from harness.sandbox.docker_sandbox import DockerSandbox
from harness.sandbox.protocol import Files, Limits
from harness.sandbox.recipes import environment_recipe
from harness.sandbox.runtimes import load_runtime
from harness.scheduling.limits import Halted
from harness.steps.opening import Announce
from journal.plan import PlannedModel
from journal.records import digest
from providers.protocol import ModelSettings
from scaffold.conditions import Condition
from scaffold.loop import MAX_CALLS
from scaffold.prompt import outside_instruction

SOLVER = "agent"
COME_BACK = 75  # the exit code by which an agent says that it met a quota
_LOG_BYTES = 256 * 1024


class _Visit(msgspec.Struct):
    """One run of the command. It is saved, as a model's reply is, since it may have cost money."""

    changes: dict[str, bytes | None]
    log: str
    reason: str


class CommandAgent:
    provider_settings = None

    def __init__(self, model: ModelSettings, agent: AgentSettings, dockerfile: str | None) -> None:
        self.label = model.title
        self._model, self._agent, self._dockerfile = model, agent, dockerfile
        self._at_once = threading.Semaphore(model.concurrency)
        self._sandbox: DockerSandbox | None = None

    @property
    def planned(self) -> PlannedModel:
        agent = self._agent
        # A hash, since a command may hold what should not be published.
        made_of = (agent.model_dump(mode="json", exclude={"dockerfile"}), self._dockerfile)
        return PlannedModel(
            model=self._model.model,
            solver=SOLVER,
            scaffold=f"{SOLVER}-1",
            settings={"definition": digest(made_of)},
        )

    def seeds(self, task: Task, condition: Condition, asked: range) -> tuple[int, ...]:
        return tuple(asked)

    def replayed(self, task: Task, condition: Condition, seed: int) -> None:
        return None

    @contextmanager
    def at_work(self, tasks: Sequence[Task], announce: Announce) -> Iterator[None]:
        """It always uses this machine's engine, so that its keys never travel to a worker."""
        if unset := [name for name in self._agent.env if name not in os.environ]:
            raise InputError(f"{self.label}: needs {', '.join(unset)}; set it in your environment.")
        with closing(DockerSandbox(1, announce)) as self._sandbox:
            for service in {task.service.name: task.service for task in tasks}.values():
                self._spec(service)
            yield

    def solve(self, assignment: SolverInput) -> Solution:
        view = assignment.view
        attempt, failure = outside_attempt(view, {}), None
        visits: list[_Visit] = []
        while len(visits) < MAX_CALLS:
            visit = assignment.saved.get(len(visits) + 1, _Visit)
            if visit is None:
                visit = self._visit(assignment, attempt.files, outside_instruction(view, failure))
                assignment.saved.save(len(visits) + 1, visit)
            visits.append(visit)
            attempt = outside_attempt(view, visit.changes, visit.reason)
            # An agent runs the tests itself, so only the gate sends it back.
            failure = assignment.check(attempt.files) if view.condition.gated else None
            if failure is None or failure.kind != "gate":
                break
        attempt = replace(attempt, turns=len(visits), gate_failures=len(visits) - 1)
        return Solution(attempt, "\n\n".join(visit.log for visit in visits))

    def _spec(self, service: Service) -> ContainerSpec:
        assert self._sandbox is not None
        agent, environment = self._agent, service.environment
        if agent.image:
            image = self._sandbox.images.ensure_named(agent.image)
        else:
            environment = msgspec.structs.replace(
                environment,
                install=environment.install + agent.install,
                dockerfile="\n".join(filter(None, (environment.dockerfile, self._dockerfile))),
            )
            image = self._sandbox.images.ensure(environment_recipe(environment))
        limits = Limits(
            test_seconds=agent.timeout,
            memory_mb=agent.memory_mb,
            workspace_mb=agent.memory_mb,
            output_bytes=_LOG_BYTES,
        )
        if environment.companions and agent.network.partition(":")[0] in ("host", "container"):
            raise InputError(
                f"{self.label}: the companions of {service.name} need a loopback interface of "
                "their own; set `network: bridge`."
            )
        companions = self._sandbox.companions(environment)
        return ContainerSpec(image, limits, agent.network, companions=companions)

    def _visit(self, assignment: SolverInput, files: Files, instruction: str) -> _Visit:
        assert self._sandbox is not None
        agent, service = self._agent, assignment.service
        granted = {name: os.environ[name] for name in agent.env}
        env = {
            **load_runtime(service.environment.runtime).env,
            **dict(service.environment.env),
            **agent.set_env,
            **granted,
            "INSTRUCTION": instruction,
            "SEED": str(assignment.seed),
        }
        with self._at_once:
            if assignment.stopping():
                raise Halted
            spec = self._spec(service)
            with run_agent(self._sandbox.containers, spec, files, agent.command, env) as run:
                log = redact_log(run.output, granted)
                assignment.conversation.log.append(log)
                work = select_work(files, run.sizes())
                untouched = {path: content for path, content in files.items() if is_litter(path)}
                left = {**untouched, **run.read(work.paths)}
        ending = _ending(run)
        # Failing before any work is a missing key or a rate limit far more often than an answer.
        # Reaching a limit is not: to leave that out would drop the tasks that it finds hardest.
        if run.status == COME_BACK or (ending and not run.limit and left == files):
            said = " ".join(log.split())[-300:]
            raise ScoringError(f"the agent gave no answer, and {ending}: {said}")
        view = assignment.view
        changes = changes_between(view.files, left)
        require_storable(changes)
        stored = blank_keys(changes, granted, [view.instruction.encode(), *view.files.values()])
        notes = [
            ending and f"the agent {ending}",
            redact_log(work.note, granted),
            "a key that it wrote into a file was blanked" if stored != changes else "",
        ]
        return _Visit(stored, log, "; ".join(filter(None, notes)))


def _ending(run: AgentRun) -> str:
    if run.limit:
        return f"was stopped at its {run.limit}"
    if run.status is None:
        return "was killed"
    return f"exited with {run.status}" if run.status else ""
