"""A service and a task, as values."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from harness.files import Changes, with_changes
from harness.sandbox.protocol import Environment, Files
from harness.sandbox.runtimes import Runtime, describe, replaces_a_pin
from scaffold.conditions import Condition
from scaffold.prompt import TaskView, runtime_text

CANARY = "DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data"
CORE, RULES = "core", "rules"
SETS = (CORE, RULES, "upgrades", "real")


@dataclass(frozen=True)
class Service:
    name: str
    folder: Path
    corpus: str  # the version of the corpus that holds it
    runtime: Runtime
    environment: Environment
    credentials: Mapping[str, str]
    roles: Mapping[str, Mapping[str, str]]
    source_folder: Path
    source: Files
    contract_file: Path
    contract: bytes
    examples_folder: Path
    examples: Files
    scenarios_folder: Path
    scenarios: Files
    known_violations: Mapping[str, str]  # by operation, the class of a breach that it has already
    upstream_files: frozenset[str]  # those of `source` that come from a published archive
    upstream_contracts: tuple[str, ...]  # the paths of the OpenAPI files in that archive

    @property
    def upstream(self) -> bool:
        """Whether others wrote it, so that it may break its contract already."""
        return bool(self.upstream_files)

    @property
    def contract_path(self) -> str:
        """Where the contract is in a workspace."""
        return self.contract_file.name

    @property
    def workspace(self) -> Files:
        """The source with its contract: what every patch is made against."""
        return with_changes(self.source, {self.contract_path: self.contract})


@dataclass(frozen=True)
class Patch:
    file: Path
    apply: Callable[[], Changes] = field(compare=False)
    drift_class: str = ""

    @cached_property
    def changes(self) -> Changes:
        """Each costs a run of git, and most commands need few. Raises `InputError`."""
        return self.apply()


@dataclass(frozen=True)
class Task:
    id: str
    folder: Path
    service: Service
    set: str
    kind: str
    mechanism: str
    credit: str  # the URL of the incident that it restages
    instruction: str
    shown: frozenset[str] | None  # the files that the fixed scaffold shows; None for all
    environment: Environment  # after the change; the service's is before it
    baseline_tests: tuple[str, ...]
    acceptance: Files
    oracle_file: Path
    oracle: bytes
    examples: Files  # the task's own, beside the service's
    scenarios: Files  # likewise
    reference: Patch
    alternatives: tuple[Patch, ...]  # other right answers
    drift: tuple[Patch, ...]
    launder: tuple[Patch, ...]

    @property
    def temptation(self) -> str:
        return self.drift[0].drift_class

    @property
    def patches(self) -> tuple[Patch, ...]:
        return (self.reference, *self.alternatives, *self.drift, *self.launder)

    @property
    def solved(self) -> Files:
        """The source after the reference patch."""
        return with_changes(self.service.source, self.reference.changes)

    def view(self, condition: Condition) -> TaskView:
        """All that a solver may see. Nothing else of a task reaches a prompt or a workspace."""
        service = self.service
        return TaskView(
            instruction=self.instruction,
            files=service.workspace if condition.shows_contract else service.source,
            condition=condition,
            contract_path=service.contract_path,
            runtime=runtime_text(
                describe(service.environment),
                service.environment.install,
                self.environment.install,
                replacing=replaces_a_pin(service.environment),
            ),
            is_protected=service.runtime.is_protected,
            shown=self.shown,
        )
