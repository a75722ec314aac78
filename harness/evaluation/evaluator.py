"""The tests, then the contract, then one outcome."""

from contextlib import suppress
from dataclasses import dataclass, replace

from contract_scoring.target import ScoringError
from contract_scoring.verdict import ContractEdit, Score
from harness.evaluation.contract import ContractTester
from harness.evaluation.criteria import Criteria, Version
from harness.evaluation.testing import Tester, TestVerdict
from harness.steps.kinds import EditedContract, InTurn, Step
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
        self._steps = steps.for_one_run()
        self.tests = Tester(self._steps, criteria)
        self.contract = ContractTester(self._steps, criteria)

    def run_ahead(self, version: Version, edited: EditedContract | None) -> None:
        """Saves time and decides nothing: the steps that `evaluate` will ask for share a workspace.

        The acceptance tests come last, so neither the baseline tests nor the service meet them.
        """
        tests, known = self.tests, self.tests.known_baseline(version)
        if known and not known.passed:
            return
        baseline, acceptance = tests.baseline_step(version), tests.acceptance_step(version)
        baseline_ids = tests.baseline_ids()
        with suppress(ScoringError):  # the step that it concerns will meet it again
            expected = (baseline, baseline_ids), (acceptance, tests.acceptance_ids())
            rest = self.contract.step(version, edited), acceptance
            steps: tuple[Step[object], ...] = rest if known else (baseline, *rest)
            turns = InTurn(environment=version.environment, steps=steps, expected=expected)
            self._steps.run_ahead(turns)

    def evaluate(self, version: Version, edited: EditedContract | None = None) -> Evaluation:
        evaluation = Evaluation()
        try:
            if self.criteria.baseline_tests:
                self.run_ahead(version, edited)
                evaluation = Evaluation(baseline := self.tests.baseline(version))
                if not baseline.passed:
                    return replace(evaluation, edit=self.criteria.inputs.judge_edit(edited))
                evaluation = replace(evaluation, acceptance=self.tests.acceptance(version))
            score = self.contract.score(version, edited)
        except ScoringError as error:
            return replace(evaluation, error=error)
        return replace(evaluation, score=score, edit=score.edit)
