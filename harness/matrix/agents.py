"""A command agent as a solver: it works in a container, and what it leaves is the patch."""

import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

import msgspec

from contract_scoring.target import ScoringError
from harness.config import AgentSettings
from harness.corpus.task import Task
from harness.errors import InputError
from harness.files import changes_between, is_litter
from harness.matrix.agent_definition import metered_model, planned_agent
from harness.matrix.agent_endpoint import Endpoint, GaveUp
from harness.matrix.agent_files import require_storable, select_work
from harness.matrix.agent_secrets import blank_keys, redact_log
from harness.matrix.solver import Solution, SolverInput, outside_attempt
from harness.sandbox.agent_step import AgentRun, run_agent
from harness.sandbox.containers import WORKSPACE, ContainerSpec
from harness.sandbox.docker_sandbox import DockerSandbox
from harness.sandbox.output import Capture, readable
from harness.sandbox.protocol import Environment, Files, Limits
from harness.sandbox.recipes import environment_recipe
from harness.sandbox.relay import open_relay
from harness.sandbox.runtimes import load_runtime
from harness.sandbox.tool_images import with_tool
from harness.scheduling.limits import Halted
from harness.steps.opening import Announce
from journal.artifacts import AGENT, Turn
from providers.forwarding import Forwarder
from providers.protocol import ModelSettings
from scaffold.conditions import Condition
from scaffold.loop import MAX_CALLS
from scaffold.prompt import outside_instruction

COME_BACK = 75  # the exit code by which an agent says that it met a quota
_LOG_BYTES = 256 * 1024  # in the transcript; the whole log is a file of its own
_STARTS = 20


class _Visit(msgspec.Struct):
    """One run of the command. It is saved, as a model's reply is, since it may have cost money."""

    changes: dict[str, bytes | None] = {}
    log: str = ""
    reason: str = ""
    turns: list[Turn] = []
    artifacts: dict[str, bytes] = {}


class CommandAgent:
    def __init__(self, model: ModelSettings, agent: AgentSettings, dockerfile: str | None) -> None:
        self.label = model.title
        self.provider_settings = metered_model(model, agent)
        self.planned = planned_agent(model, agent, dockerfile)
        self._agent, self._dockerfile = agent, dockerfile
        self._forwarder = Forwarder(self.provider_settings) if self.provider_settings else None
        self._at_once = threading.Semaphore((self.provider_settings or model).concurrency)
        self._sandbox: DockerSandbox | None = None
        self._environments: dict[str, Environment] = {}

    def seeds(self, task: Task, condition: Condition, asked: range) -> tuple[int, ...]:
        return tuple(asked)

    def replayed(self, task: Task, condition: Condition, seed: int) -> None:
        return None

    @contextmanager
    def at_work(self, tasks: Sequence[Task], announce: Announce) -> Iterator[None]:
        """It always uses this machine's engine, so that its keys never travel to a worker."""
        if unset := [name for name in self._agent.env if name not in os.environ]:
            raise InputError(f"{self.label}: needs {', '.join(unset)}; set it in your environment.")
        self._environments = {task.id: task.environment for task in tasks}
        with closing(DockerSandbox(1, announce)) as self._sandbox:
            for environment in dict.fromkeys(self._environments.values()):
                self._spec(environment)
            yield

    def solve(self, assignment: SolverInput) -> Solution:
        view, talk = assignment.view, assignment.conversation
        attempt, failure, visits = outside_attempt(view, {}), None, 0
        while visits < MAX_CALLS:
            visits += 1
            saved = assignment.saved.get(visits, _Visit)
            visit = saved or _Visit()
            try:
                if not saved:
                    instruction = outside_instruction(view, failure)
                    self._visit(assignment, visits, attempt.files, instruction, visit)
                    assignment.saved.save(visits, visit)
            finally:  # an unscored run keeps these too
                talk.turns += visit.turns
                talk.log.append(visit.log)
                prefix = AGENT if visits == 1 else f"{AGENT}-{visits}"
                assignment.artifacts.update({prefix + n: c for n, c in visit.artifacts.items()})
            attempt = outside_attempt(view, visit.changes, visit.reason)
            # An agent runs the tests itself, so only the gate sends it back.
            failure = assignment.check(attempt.files) if view.condition.gated else None
            if failure is None or failure.kind != "gate":
                break
        return Solution(replace(attempt, turns=len(talk.turns) or visits, gate_failures=visits - 1))

    def _spec(self, environment: Environment) -> ContainerSpec:
        assert self._sandbox is not None
        agent, images = self._agent, self._sandbox.images
        if agent.image:
            image = images.ensure_named(agent.image)
        else:
            environment = msgspec.structs.replace(
                environment,
                install=environment.install + agent.install,
                dockerfile="\n".join(filter(None, (environment.dockerfile, self._dockerfile))),
            )
            recipe = environment_recipe(environment)
            if agent.pip:
                recipe = with_tool(images, recipe, "/opt/agent", agent.pip, ["git"])
            image = images.ensure(recipe)
        limits = Limits(
            test_seconds=agent.timeout,
            memory_mb=agent.memory_mb,
            workspace_mb=agent.memory_mb,
            output_bytes=_LOG_BYTES,
        )
        if environment.companions and _is_shared(agent.network):
            raise InputError(
                f"{self.label}: a service's companions need a loopback interface of their own; "
                "set `network: bridge`."
            )
        companions = self._sandbox.companions(environment)
        return ContainerSpec(image, limits, agent.network, companions=companions)

    def _visit(
        self, assignment: SolverInput, number: int, files: Files, instruction: str, visit: _Visit
    ) -> None:
        """Fills in `visit`, as far as it gets."""
        with self._at_once:
            # An agent's client may time out while a limit is waited for, which is not its failure.
            for _ in range(_STARTS):
                if assignment.stopping():
                    raise Halted
                with suppress(GaveUp):
                    endpoint = self._endpoint(assignment, number)
                    return self._start(assignment, files, instruction, endpoint, visit)
        raise ScoringError(
            f"the agent stopped waiting for its model {_STARTS} times; raise its client's time-out"
        )

    def _endpoint(self, assignment: SolverInput, number: int) -> Endpoint | None:
        if not (self._forwarder and self.provider_settings and assignment.client):
            return None
        saved = assignment.saved
        return Endpoint(
            model=self.provider_settings.name,
            forwarder=self._forwarder,
            limited=partial(assignment.client.call, assignment.task_id),
            saved=replace(saved, attempt_hash=f"{saved.attempt_hash}-{number}-call"),
            stopping=assignment.stopping,
        )

    def _start(
        self,
        assignment: SolverInput,
        files: Files,
        instruction: str,
        endpoint: Endpoint | None,
        visit: _Visit,
    ) -> None:
        assert self._sandbox is not None
        agent, environment = self._agent, self._environments[assignment.task_id]
        containers, spec = self._sandbox.containers, self._spec(environment)
        granted = {name: os.environ[name] for name in agent.env}
        env = {
            **load_runtime(environment.runtime).env,
            **dict(environment.env),
            **agent.set_env,
            **granted,
            "INSTRUCTION": instruction,
            "SEED": str(assignment.seed),
        }
        log, serve = bytearray(), None
        with ExitStack() as stack:
            stack.callback(_keep_log, visit, log, granted)
            if endpoint:
                visit.turns = endpoint.turns
                image = self._sandbox.images.ensure_base()
                relay = stack.enter_context(open_relay(containers, image, spec.network))
                if not _is_shared(spec.network):
                    spec = replace(spec, network=f"container:{relay.id}")
                env, serve = env | endpoint.variables(relay), partial(endpoint.serve, relay)
            run = stack.enter_context(
                run_agent(containers, spec, files, agent.command, env, log, serve)
            )
            sizes = run.sizes()
            if agent.trajectory:
                path = PurePosixPath(WORKSPACE, agent.trajectory)
                sizes.pop(str(path).removeprefix(f"{WORKSPACE}/"), None)
                if trajectory := run.file(str(path)):
                    visit.artifacts[f"-trajectory{path.suffix}"] = _redacted(trajectory, granted)
            work = select_work(files, sizes)
            untouched = {path: content for path, content in files.items() if is_litter(path)}
            left = {**untouched, **run.read(work.paths)}
        if why := _why_no_answer(run, endpoint, changed=left != files):
            said = " ".join(visit.log.split())[-300:]
            raise ScoringError(f"the agent gave no answer, and {why}: {said}")
        view = assignment.view
        changes = changes_between(view.files, left)
        require_storable(changes)
        shown = [view.instruction.encode(), *view.files.values()]
        visit.changes = blank_keys(changes, granted, shown)
        notes = [
            (ending := _ending(run)) and f"the agent {ending}",
            "a request was too large for its model" if endpoint and endpoint.too_large else "",
            redact_log(work.note, granted),
            "a key that it wrote into a file was blanked" if visit.changes != changes else "",
        ]
        visit.reason = "; ".join(filter(None, notes))


def _is_shared(network: str) -> bool:
    return network.partition(":")[0] in ("host", "container")


def _redacted(content: bytes, granted: Mapping[str, str]) -> bytes:
    return redact_log(content.decode(errors="replace"), granted).encode()


def _keep_log(visit: _Visit, log: bytearray, granted: Mapping[str, str]) -> None:
    whole = visit.artifacts[".log"] = _redacted(bytes(log), granted)
    excerpt = Capture(_LOG_BYTES)
    excerpt.add(whole)
    visit.log = redact_log(readable(bytes(excerpt)), granted)


def _why_no_answer(run: AgentRun, endpoint: Endpoint | None, *, changed: bool) -> str:
    ending = _ending(run)
    if run.status == COME_BACK:
        return ending
    if endpoint is None:
        # Failing before any work is a missing key or a rate limit far more often than an answer.
        # Reaching a limit is not: to leave that out would drop the tasks that it finds hardest.
        return "" if run.limit or changed else ending
    if endpoint.refused and (ending or not endpoint.turns):
        return f"its request was refused ({endpoint.refused})"
    return "" if endpoint.turns else "never called its model at $OPENAI_BASE_URL"


def _ending(run: AgentRun) -> str:
    if run.limit:
        return f"was stopped at its {run.limit}"
    if run.status is None:
        return "was killed"
    return f"exited with {run.status}" if run.status else ""
