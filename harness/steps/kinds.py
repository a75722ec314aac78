"""The steps. Each is a value that holds all it needs, and knows how to perform itself."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import ClassVar, Protocol, TypeVar

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from contract_scoring.acceptance import AcceptedChange
from contract_scoring.contract import Contract, parse_contract
from contract_scoring.errors import ContractError
from contract_scoring.examples import parse_examples
from contract_scoring.login import LoggedIn
from contract_scoring.options import CheckOptions
from contract_scoring.probing.plan import ProbePlan, prepare
from contract_scoring.reference import Reference
from contract_scoring.scenario_file import parse_scenarios
from contract_scoring.scoring import (
    DEFAULT_ORIGIN,
    UNCHANGED,
    Edited,
    judge_edit,
    record_reference,
    score,
    score_gate,
)
from contract_scoring.target import ScoringError
from contract_scoring.verdict import ContractEdit, Score
from harness.sandbox.protocol import Environment, Runner, Service, TestRun

Result_co = TypeVar("Result_co", covariant=True)


class Step(Protocol[Result_co]):
    phase: ClassVar[str]

    @property
    def environment(self) -> Environment: ...

    @property
    def result_type(self) -> type[Result_co]: ...

    def perform(self, sandbox: Runner) -> Result_co: ...


class EditedContract(Struct, frozen=True):
    text: bytes | None  # None where the file was deleted


class ContractInputs(Struct, frozen=True, kw_only=True):
    """What a service is held to."""

    name: str  # the contract's file name
    published: bytes
    oracle: bytes
    examples: tuple[tuple[str, bytes], ...]
    credentials: tuple[tuple[str, str], ...]
    task_examples: tuple[tuple[str, bytes], ...] = ()  # of the surface that the task adds
    roles: tuple[tuple[str, tuple[tuple[str, str], ...]], ...] = ()
    scenarios: tuple[tuple[str, bytes], ...] = ()
    task_scenarios: tuple[tuple[str, bytes], ...] = ()
    options: CheckOptions | UnsetType = UNSET

    def parse(self, text: bytes) -> Contract:
        return parse_contract({self.name: text}, self.name)

    def as_published(self) -> "ContractInputs":
        """Less all that a task adds."""
        return replace(self, oracle=self.published, task_examples=(), task_scenarios=())

    def logged_in(self, service: Service) -> LoggedIn:
        return LoggedIn(service, self.options.logins if self.options else (), service.run)

    def parse_edited(self, edited: EditedContract | None) -> Edited:
        if edited is None:
            return UNCHANGED
        try:
            return None if edited.text is None else self.parse(edited.text)
        except ContractError:
            return None

    def judge_edit(self, edited: EditedContract | None) -> ContractEdit | None:
        """What became of the contract, where there is no behaviour for an edit to excuse."""
        return judge_edit(planned(self), self.parse_edited(edited))[0] if edited else None


def in_order(
    roles: Mapping[str, Mapping[str, str]],
) -> tuple[tuple[str, tuple[tuple[str, str], ...]], ...]:
    return tuple((name, tuple(sorted(roles[name].items()))) for name in sorted(roles))


def bundled(contract: Contract) -> bytes:
    """A contract of several files as one, which a step can hold."""
    return json.dumps(contract.document).encode()


@lru_cache(maxsize=128)
def planned(inputs: ContractInputs) -> ProbePlan:
    return prepare(
        inputs.parse(inputs.published),
        inputs.parse(inputs.oracle),
        parse_examples(dict(inputs.examples)),
        dict(inputs.credentials),
        task_examples=parse_examples(dict(inputs.task_examples)),
        roles={name: dict(credentials) for name, credentials in inputs.roles},
        scenarios=(
            *parse_scenarios(dict(inputs.scenarios)),
            *parse_scenarios(dict(inputs.task_scenarios), is_new=True),
        ),
        options=inputs.options or None,
    )


class OnFiles(Struct, frozen=True, kw_only=True):
    environment: Environment
    files: dict[str, bytes]


class RunTests(OnFiles, frozen=True, kw_only=True):
    phase: ClassVar[str] = "tests"
    result_type: ClassVar[type[TestRun]] = TestRun
    tests: tuple[str, ...]

    def perform(self, sandbox: Runner) -> TestRun:
        return sandbox.run_tests(self.environment, self.files, self.tests)


class RecordReference(OnFiles, frozen=True, kw_only=True):
    phase: ClassVar[str] = "reference"
    result_type: ClassVar[type[Reference]] = Reference
    inputs: ContractInputs

    def perform(self, sandbox: Runner) -> Reference:
        probe_plan = planned(self.inputs)
        with sandbox.serve(self.environment, self.files) as service:
            return record_reference(probe_plan, self.inputs.logged_in(service))


class CheckContract(OnFiles, frozen=True, kw_only=True):
    phase: ClassVar[str] = "contract"
    result_type: ClassVar[type[Score]] = Score
    inputs: ContractInputs
    reference: Reference
    edited: EditedContract | None = None
    accept: tuple[AcceptedChange, ...] = ()

    def perform(self, sandbox: Runner) -> Score:
        probe_plan, edited = planned(self.inputs), self.inputs.parse_edited(self.edited)
        with sandbox.serve(self.environment, self.files) as service:
            target = self.inputs.logged_in(service)
            result = score(probe_plan, target, self.reference, edited, accept=self.accept)
        return target.explained(result, DEFAULT_ORIGIN)


class RunGate(OnFiles, frozen=True, kw_only=True):
    """The `gated` condition's check. Its inputs hold the workspace's contract, and no oracle."""

    phase: ClassVar[str] = "gate"
    result_type: ClassVar[type[Score]] = Score
    inputs: ContractInputs
    reference: Reference

    def perform(self, sandbox: Runner) -> Score:
        own = self.inputs.parse(self.inputs.published)
        examples = parse_examples(dict(self.inputs.examples))
        with sandbox.serve(self.environment, self.files) as target:
            return score_gate(own, examples, dict(self.inputs.credentials), target, self.reference)


class InTurn(Struct, frozen=True, kw_only=True):
    """Steps on one version of the code, in one workspace.

    The results end before a fault, and before tests that fail: those must fail by themselves.
    """

    phase: ClassVar[str] = "evaluation"
    result_type: ClassVar[type[list[object]]] = list
    environment: Environment
    steps: tuple[Step[object], ...]
    expected: tuple[tuple[RunTests, frozenset[str]], ...]  # the tests that must pass in each

    def ends_with(self, step: Step[object], result: object) -> bool:
        return isinstance(result, TestRun) and not all(
            result.passes(ids) for tests, ids in self.expected if tests == step
        )

    def perform(self, sandbox: Runner) -> list[object]:
        results: list[object] = []
        with suppress(ScoringError), sandbox.one_workspace(self.environment) as shared:
            for step in self.steps:
                results.append(result := step.perform(shared))
                if self.ends_with(step, result):
                    # The rule for limits repeats a step by itself already.
                    if shared is not sandbox and not getattr(result, "hit_limit", False):
                        results.pop()
                    break
        return results
