"""Tests and scores files against a task. The matrix and `tasks validate` both judge through it."""

from collections import Counter
from dataclasses import dataclass

from msgspec.structs import replace

from contract_scoring.scoring import SCORER_VERSION
from contract_scoring.sidecar import SPECMATIC_VERSION
from contract_scoring.target import ScoringError
from contract_scoring.verdict import Score
from harness.corpus.task import Service, Task
from harness.files import with_changes
from harness.sandbox.protocol import Files, TestRun
from harness.steps.kinds import Calibrate, CheckContract, ContractInputs, RunGate, RunTests
from harness.steps.runner import StepRunner
from journal.records import digest


class UnsoundTask(ScoringError):
    """The task's own files fail its tests, so no patch can be judged by them."""

    def __init__(self, what: str, output: str) -> None:
        super().__init__(f"{what}; run `driftbench tasks validate`")
        self.what = what
        self.output = output


@dataclass(frozen=True)
class TestVerdict:
    passed: bool
    output: str


def published_inputs(service: Service, contract: bytes | None = None) -> ContractInputs:
    text = service.contract if contract is None else contract
    return ContractInputs(
        name=service.contract_path,
        published=text,
        oracle=text,
        examples=tuple(service.examples.items()),
        credentials=tuple(sorted(service.credentials.items())),
    )


def oracle_inputs(task: Task) -> ContractInputs:
    own = tuple((f"task/{name}", text) for name, text in task.examples.items())
    return replace(published_inputs(task.service), oracle=task.oracle, task_examples=own)


def scoring_hash(task: Task, sandbox: str) -> str:
    """Over all that can change a verdict on the same patch."""
    service = task.service
    return digest(
        oracle_inputs(task),
        task.acceptance,
        task.reference.changes,  # it decides the expected test ids and which probes count
        service.environment,
        service.runtime.digest,
        sandbox,
        SCORER_VERSION,
        SPECMATIC_VERSION,
    )


def _baseline_files(service: Service) -> tuple[str, ...]:
    return tuple(filter(service.runtime.is_test_file, service.source))


def baseline_step(service: Service, files: Files) -> RunTests:
    return RunTests(
        environment=service.environment,
        files=dict(service.with_pristine_tests(files)),
        tests=_baseline_files(service),
    )


def acceptance_step(task: Task, files: Files) -> RunTests:
    service = task.service
    return RunTests(
        environment=service.environment,
        files=with_changes(service.with_pristine_tests(files), task.acceptance),
        tests=tuple(filter(service.runtime.is_test_file, task.acceptance)),
    )


def _verdict(run: TestRun, expected: frozenset[str]) -> TestVerdict:
    missing = expected.difference(run.passed).difference(run.not_passed)
    if run.hit_limit or missing or not expected.isdisjoint(run.not_passed):
        silent = f"\n{len(missing)} of {len(expected)} tests gave no result." if missing else ""
        return TestVerdict(False, run.output + silent)
    return TestVerdict(True, run.output)


@dataclass(frozen=True)
class Evaluator:
    steps: StepRunner
    fresh: bool = False  # repeat each step on the given files, whatever is cached

    def baseline_ids(self, service: Service) -> frozenset[str]:
        step = baseline_step(service, service.source)
        return self._ids(step, f"the baseline tests of {service.name}", "before any change")

    def acceptance_ids(self, task: Task) -> frozenset[str]:
        step = acceptance_step(task, task.solved)
        known = self.baseline_ids(task.service)
        return self._ids(step, f"the acceptance tests of {task.id}", "on the reference", known)

    def baseline(self, service: Service, files: Files) -> TestVerdict:
        return _verdict(self._test(baseline_step(service, files)), self.baseline_ids(service))

    def acceptance(self, task: Task, files: Files) -> TestVerdict:
        return _verdict(self._test(acceptance_step(task, files)), self.acceptance_ids(task))

    def tests(
        self, task: Task, files: Files, baseline: TestVerdict | None = None
    ) -> tuple[TestVerdict, TestVerdict | None]:
        """The baseline's verdict and, if it passed, that of the acceptance tests.

        Starting a runner costs more than its tests, so an unknown baseline is first tried in the
        acceptance tests' run, after them. It fails only if it also fails by itself.
        """
        if baseline is None:
            step = acceptance_step(task, files)
            both = self._test(replace(step, tests=step.tests + _baseline_files(task.service)))
            if _verdict(both, self.baseline_ids(task.service)).passed:
                return TestVerdict(True, ""), _verdict(both, self.acceptance_ids(task))
            baseline = self.baseline(task.service, files)
        return baseline, self.acceptance(task, files) if baseline.passed else None

    def contract(self, task: Task, files: Files, *, editable: bool) -> Score:
        service = task.service
        edited = editable and files.get(service.contract_path) != service.contract
        return self._score(service, oracle_inputs(task), task.solved, files, edited=edited)

    def untouched(self, service: Service) -> Score:
        """The service before any change, against its published contract."""
        return self._score(service, published_inputs(service), service.source, service.source)

    def gate(self, service: Service, files: Files, contract: bytes) -> Score:
        return self.steps.run(
            RunGate(
                environment=service.environment,
                files=dict(service.with_pristine_tests(files)),
                inputs=published_inputs(service, contract),
            )
        )

    def _test(self, step: RunTests) -> TestRun:
        return self.steps.uncached(step) if self.fresh else self.steps.run(step)

    def _score(
        self,
        service: Service,
        inputs: ContractInputs,
        correct: Files,
        files: Files,
        edited: bool = False,
    ) -> Score:
        environment = service.environment
        calibrate = Calibrate(environment=environment, files=dict(correct), inputs=inputs)
        calibration = self.steps.once(calibrate)
        # Only the reference itself may be blamed for the reference's violations.
        if calibration.broken and files != correct:
            raise UnsoundTask("the reference breaks the contract", "\n".join(calibration.broken))
        step = CheckContract(
            environment=environment,
            files=dict(service.with_pristine_tests(files)),
            inputs=inputs,
            calibration=calibration,
            edited=edited,
        )
        return self.steps.uncached(step) if self.fresh else self.steps.run(step)

    def _ids(
        self, step: RunTests, tests: str, when: str, known: frozenset[str] = frozenset()
    ) -> frozenset[str]:
        run = self.steps.once(step)
        ids = frozenset(run.passed) - known
        repeated = [name for name, count in Counter(run.passed).items() if count > 1]
        if repeated:
            raise UnsoundTask(f'{tests} use the id "{repeated[0]}" twice', "")
        if run.not_passed or run.hit_limit or not ids:
            self.steps.forget(step)
            raise UnsoundTask(f"{tests} do not all pass {when}", run.output)
        return ids
