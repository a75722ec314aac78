"""What the export hands to the verifier, and what the verifier hands back."""

import re
from typing import Self

from msgspec import Struct

from harness.corpus.criteria import task_criteria
from harness.corpus.task import Task
from harness.evaluation.criteria import Criteria, Version
from harness.sandbox.protocol import Environment
from harness.sandbox.runtimes import load_runtime
from harness.steps.kinds import ContractInputs
from journal.records import digest
from scaffold.conditions import CONDITIONS, Condition
from scaffold.prompt import TaskView, outside_instruction

ORGANISATION = "driftbench/"
CASE = "case.json"
SUBMISSION = "submission.json"


def harbor_name(task: str, condition: str) -> str:
    return ORGANISATION + re.sub(r"[^A-Za-z0-9-]", "_", f"{task}/{condition}".replace("/", "--"))


def view_hash(view: TaskView) -> str:
    return digest(outside_instruction(view), view.files)


class Submission(Struct, frozen=True, kw_only=True):
    """What an agent left, before the condition's write rules."""

    view_hash: str
    changes: dict[str, bytes | None]
    note: str = ""


class Case(Struct, frozen=True, kw_only=True):
    """One task under one condition, complete, so that the verifier needs no corpus."""

    condition: str
    view_hash: str
    shown: dict[str, bytes]
    base: Version
    solution: Version
    inputs: ContractInputs
    baseline_tests: tuple[str, ...]
    acceptance_tests: tuple[str, ...]
    acceptance_files: dict[str, bytes]

    @classmethod
    def of(cls, task: Task, condition: Condition) -> Self:
        view, criteria = task.view(condition), task_criteria(task)
        return cls(
            condition=condition.name,
            view_hash=view_hash(view),
            shown=dict(view.files),
            base=criteria.base,
            solution=criteria.trusted,
            inputs=criteria.inputs,
            baseline_tests=criteria.baseline_tests,
            acceptance_tests=criteria.acceptance_tests,
            acceptance_files=dict(criteria.acceptance_files),
        )

    @property
    def environment(self) -> Environment:
        return self.solution.environment

    @property
    def criteria(self) -> Criteria:
        return Criteria(
            base=self.base,
            solution=self.solution,
            inputs=self.inputs,
            baseline_tests=self.baseline_tests,
            acceptance_tests=self.acceptance_tests,
            acceptance_files=self.acceptance_files,
            is_protected=load_runtime(self.environment.runtime).is_protected,
        )

    @property
    def view(self) -> TaskView:
        """Enough of it for the write rules."""
        return TaskView(
            instruction="",
            files=self.shown,
            condition=CONDITIONS[self.condition],
            contract_path=self.inputs.name,
            runtime="",
            is_protected=self.criteria.is_protected,
        )
