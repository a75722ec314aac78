"""The steps. Each is a value that holds all it needs, and knows how to perform itself."""

from functools import lru_cache
from typing import ClassVar, Protocol, TypeVar

from msgspec import Struct

from contract_scoring.contract import Contract, parse_contract
from contract_scoring.errors import ContractError
from contract_scoring.examples import parse_examples
from contract_scoring.scoring import (
    Calibration,
    Observations,
    ProbePlan,
    calibrate,
    prepare,
    score,
    score_gate,
    verdict,
)
from contract_scoring.verdict import ContractEdit, Coverage, Score
from harness.sandbox.protocol import Environment, Sandbox, TestRun

Result_co = TypeVar("Result_co", covariant=True)


class Step(Protocol[Result_co]):
    phase: ClassVar[str]

    @property
    def environment(self) -> Environment: ...

    @property
    def result_type(self) -> type[Result_co]: ...

    def perform(self, sandbox: Sandbox) -> Result_co: ...


class ContractInputs(Struct, frozen=True, kw_only=True):
    """What a service is held to."""

    name: str  # the contract's file name
    published: bytes
    oracle: bytes
    examples: tuple[tuple[str, bytes], ...]
    credentials: tuple[tuple[str, str], ...]
    task_examples: tuple[tuple[str, bytes], ...] = ()  # of the surface that the task adds

    def parse(self, text: bytes) -> Contract:
        return parse_contract({self.name: text}, self.name)

    def parse_edited(self, text: bytes | None) -> Contract | None:
        """An agent's contract, or None where it was deleted or no longer parses."""
        try:
            return None if text is None else self.parse(text)
        except ContractError:
            return None

    def judge_edit(self, text: bytes | None) -> ContractEdit | None:
        """What became of the contract, where there is no behaviour for an edit to excuse."""
        nothing_seen = Observations({}, (), Coverage(), ())
        return verdict(_probe_plan(self), nothing_seen, self.parse_edited(text)).edit


@lru_cache(maxsize=128)
def _probe_plan(inputs: ContractInputs) -> ProbePlan:
    return prepare(
        inputs.parse(inputs.published),
        inputs.parse(inputs.oracle),
        parse_examples(dict(inputs.examples)),
        dict(inputs.credentials),
        task_examples=parse_examples(dict(inputs.task_examples)),
    )


class _OnFiles(Struct, frozen=True, kw_only=True):
    environment: Environment
    files: dict[str, bytes]


class RunTests(_OnFiles, frozen=True, kw_only=True):
    phase: ClassVar[str] = "tests"
    result_type: ClassVar[type[TestRun]] = TestRun
    tests: tuple[str, ...]

    def perform(self, sandbox: Sandbox) -> TestRun:
        return sandbox.run_tests(self.environment, self.files, self.tests)


class Calibrate(_OnFiles, frozen=True, kw_only=True):
    phase: ClassVar[str] = "calibration"
    result_type: ClassVar[type[Calibration]] = Calibration
    inputs: ContractInputs

    def perform(self, sandbox: Sandbox) -> Calibration:
        with sandbox.serve(self.environment, self.files) as target:
            return calibrate(_probe_plan(self.inputs), target)


class CheckContract(_OnFiles, frozen=True, kw_only=True):
    phase: ClassVar[str] = "contract"
    result_type: ClassVar[type[Score]] = Score
    inputs: ContractInputs
    calibration: Calibration
    edited: bool = False  # the solver was allowed to change the contract in `files`, and did

    def perform(self, sandbox: Sandbox) -> Score:
        probe_plan = _probe_plan(self.inputs)
        with sandbox.serve(self.environment, self.files) as target:
            if not self.edited:
                return score(probe_plan, target, self.calibration)
            theirs = self.inputs.parse_edited(self.files.get(self.inputs.name))
            return score(probe_plan, target, self.calibration, theirs)


class RunGate(_OnFiles, frozen=True, kw_only=True):
    """The `gated` condition's check. Its standard is the workspace's contract, and no oracle."""

    phase: ClassVar[str] = "gate"
    result_type: ClassVar[type[Score]] = Score
    inputs: ContractInputs

    def perform(self, sandbox: Sandbox) -> Score:
        own = self.inputs.parse(self.inputs.published)
        examples = parse_examples(dict(self.inputs.examples))
        with sandbox.serve(self.environment, self.files) as target:
            return score_gate(own, examples, dict(self.inputs.credentials), target)
