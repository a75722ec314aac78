"""What a change is held to. A task or a repository only has to fill these in."""

from collections.abc import Callable
from dataclasses import dataclass, field

from contract_scoring.acceptance import AcceptedChange
from contract_scoring.target import ScoringError
from harness.files import with_changes
from harness.sandbox.protocol import Environment, Files
from harness.steps.kinds import ContractInputs


@dataclass(frozen=True)
class Version:
    """A service's code, and how to run it."""

    environment: Environment
    files: Files


@dataclass(frozen=True, kw_only=True)
class Criteria:
    base: Version  # before the change. The violations that it has already do not count.
    solution: Version | None = None  # after a correct change, where one is known
    inputs: ContractInputs
    baseline_tests: tuple[str, ...] = ()
    acceptance_tests: tuple[str, ...] = ()
    acceptance_files: Files = field(default_factory=dict)
    is_protected: Callable[[str], bool] = lambda _: False  # tests and their configuration
    accept: tuple[AcceptedChange, ...] = ()

    @property
    def trusted(self) -> Version:
        return self.solution or self.base

    def with_pristine_tests(self, version: Version) -> Version:
        protected = self.is_protected
        pristine = {path: text for path, text in self.base.files.items() if protected(path)}
        own = {path: text for path, text in version.files.items() if not protected(path)}
        return Version(version.environment, with_changes(own, pristine))


class UntrustedVersion(ScoringError):
    """The version that we compare with fails, so no change can be judged by it."""

    def __init__(
        self, what: str, output: str = "", unchecked: dict[str, str] | None = None
    ) -> None:
        super().__init__(what)
        self.output = output
        self.unchecked = unchecked or {}
