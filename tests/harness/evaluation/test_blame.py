"""Who is blamed for a time-out, on a machine whose load is scripted."""

import pytest

from contract_scoring.reference import Reference
from contract_scoring.verdict import Score
from harness.evaluation.criteria import Criteria, Version
from harness.evaluation.evaluator import Evaluator
from harness.sandbox import protocol
from harness.steps.kinds import ContractInputs
from harness.steps.runner import StepRunner

ENVIRONMENT = protocol.Environment(runtime="python", start="serve")
BASE, SOLVED, PATCH = (Version(ENVIRONMENT, {"app.py": text}) for text in (b"0", b"1", b"2"))
INPUTS = ContractInputs(name="a.yaml", published=b"", oracle=b"", examples=(), credentials=())


class Machine:
    """From the patch's first step of `phase`, each step takes the next of `shares` of its limit."""

    kind, jobs = "docker", 2

    def __init__(self, phase, shares):
        self.phase, self.shares, self.started = phase, list(shares), False

    def execute(self, step, *, alone=False):
        if step.phase == "evaluation":
            results = []
            for one in step.steps:
                results.append(self.execute(one))
                if step.ends_with(one, results[-1]):
                    break
            return results
        self.started |= step.phase == self.phase and step.files == PATCH.files
        share = self.shares.pop(0) if self.started and self.shares else 0
        late = share * ENVIRONMENT.limits.start_seconds > step.environment.limits.start_seconds
        if step.phase == "tests":
            return protocol.TestRun(passed=() if late else step.tests, hit_limit=late)
        if step.phase == "reference":
            return Reference({}, (), ("GET /",), {}, down="late" * late, hit_limit=late)
        return Score(contract="fail" if late else "pass", hit_limit=late)


def outcome(phase, shares):
    criteria = Criteria(
        base=BASE, solution=SOLVED, inputs=INPUTS, baseline_tests=("a",), acceptance_tests=("b",)
    )
    evaluator = Evaluator(StepRunner(Machine(phase, shares), None), criteria)
    evaluator.tests.acceptance(SOLVED)
    result = evaluator.evaluate(PATCH)
    if result.unscored_because:
        return "unscored"
    return result.score.contract if result.score else "fail"


@pytest.mark.parametrize(("phase", "first"), [("tests", [2]), ("contract", [2, 0])])
@pytest.mark.parametrize(
    ("trusted", "again", "expected"),
    [(2, 2, "unscored"), (0.9, 1.1, "unscored"), (0.1, 0.1, "pass"), (0.1, 2, "fail")],
    ids=["busy throughout", "marginal", "the load ends", "the patch hangs"],
)
def test_a_time_out_counts_only_if_the_trusted_version_copes_at_that_time(
    phase, first, trusted, again, expected
):
    assert outcome(phase, [*first, trusted, again]) == expected
