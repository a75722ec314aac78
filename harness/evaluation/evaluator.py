"""The tests, then the contract, then one outcome."""

from dataclasses import dataclass, replace

from contract_scoring.target import ScoringError
from contract_scoring.verdict import ContractEdit, Score
from harness.evaluation.contract import ContractTester
from harness.evaluation.criteria import Criteria, Version
from harness.evaluation.testing import Tester, TestVerdict
from harness.steps.kinds import EditedContract
from harness.steps.runner import StepRunner


@dataclass(frozen=True)
class Evaluation:
    """What was learnt of a change. After an error it keeps what was already known."""

    baseline: TestVerdict | None = None
    acceptance: TestVerdict | None = None
    score: Score | None = None  # None where the baseline tests failed
    edit: ContractEdit | None = None  # None where the contract was not edited
    error: ScoringError | None = None

    @property
    def unscored_because(self) -> str:
        if self.score and self.score.contract == "unscored":
            return self.score.reason or "no contract test ran"
        return str(self.error or "")


class Evaluator:
    def __init__(self, steps: StepRunner, criteria: Criteria) -> None:
        self.criteria = criteria
        self.sandbox = steps.executor.kind
        self.tests = Tester(steps, criteria)
        self.contract = ContractTester(steps, criteria)

    def evaluate(self, version: Version, edited: EditedContract | None = None) -> Evaluation:
        evaluation = Evaluation()
        try:
            if self.criteria.baseline_tests:
                evaluation = Evaluation(*self.tests.both(version))
            if evaluation.baseline and not evaluation.baseline.passed:
                return replace(evaluation, edit=self.criteria.inputs.judge_edit(edited))
            score = self.contract.score(version, edited)
        except ScoringError as error:
            return replace(evaluation, error=error)
        return replace(evaluation, score=score, edit=score.edit)
