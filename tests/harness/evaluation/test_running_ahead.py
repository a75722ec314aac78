"""Which steps of a run share a workspace, and in which order."""

from contextlib import contextmanager

import pytest

from contract_scoring.reference import Reference
from contract_scoring.target import ScoringError
from contract_scoring.verdict import Score
from harness.evaluation.criteria import Criteria
from harness.evaluation.evaluator import Evaluator
from harness.sandbox import protocol
from harness.steps.cache import ResultCache
from harness.steps.executor import LocalExecutor
from harness.steps.kinds import CheckContract, RecordReference
from harness.steps.runner import StepRunner
from tests.harness.evaluation.test_blame import BASE, INPUTS, PATCH, SOLVED

CRITERIA = Criteria(
    base=BASE,
    solution=SOLVED,
    inputs=INPUTS,
    baseline_tests=("baseline",),
    acceptance_tests=("hidden",),
    acceptance_files={"hidden": b""},
)


class Workspaces:
    """Logs the patch's steps. Those named in `failing` fail, and those in `faulty` raise."""

    kind = "docker"

    def __init__(self, failing=(), faulty=(), log=None, place="own"):
        self.failing, self.faulty, self.place = failing, faulty, place
        self.log = [] if log is None else log

    def warm_up(self):
        pass

    @contextmanager
    def one_workspace(self, environment):
        yield Workspaces(self.failing, self.faulty, self.log, "shared")

    def passes(self, name, files):
        if files["app.py"] != PATCH.files["app.py"]:
            return True
        assert ("hidden" in files) == (name == "hidden")
        self.log.append(f"{self.place} {name}")
        if self.log[-1] in self.faulty:
            raise ScoringError("the engine stopped")
        return self.log[-1] not in self.failing

    def run_tests(self, environment, files, tests):
        if self.passes(tests[0], files):
            return protocol.TestRun(passed=tests)
        return protocol.TestRun(passed=("another",))  # as when one file cannot be imported


@pytest.fixture(autouse=True)
def no_services(monkeypatch):
    def check(step, sandbox):
        return Score(contract="pass" if sandbox.passes("contract", step.files) else "fail")

    monkeypatch.setattr(CheckContract, "perform", check)
    monkeypatch.setattr(RecordReference, "perform", lambda *_: Reference({}, (), ("GET /",), {}))


def evaluator(sandbox, cache=None):
    return Evaluator(StepRunner(LocalExecutor(sandbox, 1), cache), CRITERIA)


def verdicts(result):
    acceptance, score = result.acceptance, result.score
    return result.baseline.passed, acceptance and acceptance.passed, score and score.contract


@pytest.mark.parametrize("in_the_repair_loop", [False, True])
def test_each_step_runs_once_and_the_hidden_tests_come_last(in_the_repair_loop):
    one = evaluator(sandbox := Workspaces())
    if in_the_repair_loop:
        one.run_ahead(PATCH, None)
        assert one.tests.baseline(PATCH).passed
    assert verdicts(one.evaluate(PATCH)) == (True, True, "pass")
    assert sandbox.log == ["shared baseline", "shared contract", "shared hidden"]


def test_a_patch_that_fails_the_baseline_never_meets_the_hidden_tests():
    sandbox = Workspaces(failing=("shared baseline", "own baseline"))
    assert verdicts(evaluator(sandbox).evaluate(PATCH)) == (False, None, None)
    assert sandbox.log == ["shared baseline", "own baseline"]


@pytest.mark.parametrize("misfortune", ["failing", "faulty"])
@pytest.mark.parametrize("step", ["shared baseline", "shared hidden"])
def test_tests_fail_only_if_they_fail_by_themselves(misfortune, step):
    sandbox = Workspaces(**{misfortune: (step,)})
    assert verdicts(evaluator(sandbox).evaluate(PATCH)) == (True, True, "pass")


def test_a_lasting_fault_leaves_the_run_unscored_with_its_tests_known():
    result = evaluator(Workspaces(faulty=("shared contract", "own contract"))).evaluate(PATCH)
    assert (verdicts(result), result.unscored_because) == ((True, True, None), "the engine stopped")


@pytest.mark.parametrize("failing", [(), ("shared baseline", "own baseline")])
def test_what_was_run_together_is_cached(tmp_path, failing):
    first = evaluator(Workspaces(failing), ResultCache(tmp_path)).evaluate(PATCH)
    again = evaluator(sandbox := Workspaces(), ResultCache(tmp_path)).evaluate(PATCH)
    assert (again, sandbox.log) == (first, [])
