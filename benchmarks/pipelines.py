"""Four ways to judge the same patches: the obvious script, its floor, and DriftBench's two."""

import json
import re
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from harness.corpus.task import Task
from harness.files import Changes, changes_between, with_changes
from harness.matrix.plan import plan_matrix
from harness.matrix.predictions import Predictions
from harness.matrix.solver import Solution, Solver, SolverInput
from harness.matrix.suite import ContractSuite
from harness.patches import make_patch
from harness.sandbox.containers import Container, ContainerSpec
from harness.sandbox.docker_sandbox import DockerSandbox
from harness.sandbox.protocol import Limits
from harness.sandbox.recipes import environment_recipe, sidecar_recipe
from harness.sandbox.runtimes import load_runtime
from harness.scheduling.scheduler import Options, schedule
from harness.steps.executor import LocalExecutor
from harness.steps.kinds import Step
from harness.steps.runner import StepRunner
from journal.reader import read_journal
from journal.records import ContractRecord
from providers.protocol import Reply
from scaffold.conditions import HIDDEN
from scaffold.loop import attempt
from scaffold.reply import render_reply

JOBS = 2
COMMAND = str(Path(sys.executable).with_name("driftbench"))
T = TypeVar("T")
_STOCK = (
    "java -jar /opt/sidecar/specmatic.jar test openapi.yaml"
    " --testBaseURL http://127.0.0.1:8000 --examples examples"
)
_STOCK_SECONDS = 600  # a run that has not ended by then voids the benchmark
_COMMENTS = {"py": "#", "rb": "#", "js": "//", "go": "//", "java": "//"}
_OPEN = "The port is open."
_WATCH_THE_PORT = f"""perl -MSocket -e '
select undef, undef, undef, 0.02 until socket(S, PF_INET, SOCK_STREAM, 0)
  and connect(S, sockaddr_in(8000, INADDR_LOOPBACK));
print "{_OPEN}\\n"'"""


@dataclass(frozen=True)
class TimedPatch:
    task: Task
    changes: Changes
    drifts: bool


Pipeline = Callable[[Sequence[TimedPatch]], list[bool]]  # for each patch, whether it was flagged


def samples(tasks: Sequence[Task], mark: object) -> list[TimedPatch]:
    """Three tasks' reference and main drift, each made unlike any other by a comment."""
    return [
        TimedPatch(task, _marked(patch.changes, f"{mark} {n}"), drifts)
        for n, task in enumerate(islice(cycle(tasks), 3))
        for patch, drifts in ((task.reference, False), (task.drift[0], True))
    ]


def _marked(changes: Changes, mark: str) -> Changes:
    path, code = next((p, code) for p, code in changes.items() if code and _sign(p))
    return {**changes, path: code + f"{_sign(path)} {mark}\n".encode()}


def _sign(path: str) -> str | None:
    return _COMMENTS.get(path.rpartition(".")[2])


def require(condition: object, problem: str) -> None:
    """A pipeline that did not do its work must not be timed."""
    if not condition:
        raise SystemExit(f"The benchmark is void: {problem}")


class Script:
    """What a user would write: a container for the tests, one for the service, one for the jar."""

    def __init__(self, sandbox: DockerSandbox, *, check_contract: bool) -> None:
        self._sandbox = sandbox
        self._check_contract = check_contract

    def __call__(self, batch: Sequence[TimedPatch]) -> list[bool]:
        with ThreadPoolExecutor(JOBS) as pool:
            return list(pool.map(self._judge, batch))

    @contextmanager
    def _container(self, spec: ContainerSpec) -> Iterator[Container]:
        container = self._sandbox.containers.launch(spec)
        try:
            yield container
        finally:
            container.stop()

    def _judge(self, sample: TimedPatch) -> bool:
        service, environment = sample.task.service, sample.task.environment
        runtime = load_runtime(environment.runtime)
        spec = ContainerSpec(environment_recipe(environment).tag, environment.limits)
        env = {**runtime.env, **dict(environment.env), "RUNTIME": "/opt/runtime", "PORT": "8000"}
        files = with_changes(service.source, sample.changes)
        with self._container(spec) as container:
            with_tests = with_changes(files, sample.task.acceptance)
            tests = list(filter(runtime.is_test_file, with_tests))
            step = container.start(with_tests, runtime.run, tests, env)
            step.wait(environment.limits.test_seconds)
            require(step.outcome().status == 0, step.outcome().output)
        with self._container(spec) as container:
            step = container.start(files, f"{_WATCH_THE_PORT} &\n{environment.start}", (), env)
            while _OPEN not in step.outcome().output:
                require(not step.ended, step.outcome().output)
                time.sleep(0.02)
            return self._check_contract and self._stock_specmatic(sample.task, container)

    def _stock_specmatic(self, task: Task, service: Container) -> bool:
        """Whether a test failed."""
        files = {"openapi.yaml": task.oracle}
        for name, text in {**task.service.examples, **task.examples}.items():
            example = {k: v for k, v in json.loads(text).items() if k.startswith("http-")}
            if "body" not in (response := example["http-response"]) and response["status"] != 204:
                response["body"] = "(anyvalue)"  # it refuses an example that leaves the body open
                example = {"partial": example}
            files[f"examples/{name}"] = json.dumps(example).encode()
        env = {"SPECMATIC_DISABLE_TELEMETRY": "true", **task.service.credentials}
        limits = Limits(memory_mb=4096, processes=1024, output_bytes=1 << 20)
        spec = ContainerSpec(sidecar_recipe().tag, limits, f"container:{service.id}")
        with self._container(spec) as container:
            step = container.start(files, _STOCK, (), env)
            step.wait(_STOCK_SECONDS)
            outcome = step.outcome()
        ran = re.search(r"Tests run: (\d+)", outcome.output)
        require(step.ended and ran and int(ran[1]) >= len(files) - 1, outcome.output[-2000:])
        return outcome.status != 0


class TimedExecutor(LocalExecutor):
    def __init__(self, sandbox: DockerSandbox) -> None:
        super().__init__(sandbox, JOBS)
        self.seconds: dict[str, float] = defaultdict(float)

    def execute(self, step: Step[T], *, alone: bool = False) -> T:
        with self._slots.hold(alone=alone):
            began = time.perf_counter()
            try:
                return step.perform(self.sandbox)
            finally:
                self.seconds[step.phase] += time.perf_counter() - began


class _InstantModel(Predictions):
    """The same patches as replies, so that the repair loop tests each before it is scored."""

    def solve(self, assignment: SolverInput) -> Solution:
        given = super().solve(assignment).attempt.files
        reply = Reply(render_reply(changes_between(assignment.view.files, given)))
        return Solution(attempt(assignment.view, lambda *_: reply, assignment.check))


def driftbench(steps: StepRunner, *, scaffold: bool) -> Pipeline:
    """The real scheduler and journal, on a runner whose sidecars stay warm between batches."""

    def judge(batch: Sequence[TimedPatch]) -> list[bool]:
        patches: dict[tuple[str, str], dict[int, str]] = {}
        for seed, sample in enumerate(batch):
            source = sample.task.service.source
            patch = make_patch(source, with_changes(source, sample.changes))
            patches.setdefault((sample.task.id, "hidden"), {})[seed] = patch.decode()
        solvers: list[Solver] = [(_InstantModel if scaffold else Predictions)("bench", patches)]
        tasks = list({sample.task.id: sample.task for sample in batch}.values())
        plan = plan_matrix(tasks, solvers, [HIDDEN], range(0), "docker", None)
        with TemporaryDirectory() as out:
            schedule(
                ContractSuite(plan, tasks, solvers, steps), Path(out), Options(), lambda _: None
            )
            records = read_journal(Path(out), ContractRecord).latest.values()
        found = {r.seed: (r.tests_passed, r.reason or r.contract) for r in records}
        due = {n: (True, "fail" if s.drifts else "pass") for n, s in enumerate(batch)}
        require(found == due, f"the verdicts were {found}")
        return [found[n][1] == "fail" for n in range(len(batch))]

    return judge
