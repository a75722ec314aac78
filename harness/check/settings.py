"""A repository's driftbench.yaml."""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self, get_args

from pydantic import Field, field_validator, model_validator

from contract_scoring.acceptance import AcceptedChange
from contract_scoring.comparison import HARMFUL
from contract_scoring.contract import Contract
from contract_scoring.options import CheckOptions, names
from contract_scoring.verdict import DriftClass
from harness.check.access import Access, HeaderSettings, LoginSettings, access_to
from harness.errors import InputError
from harness.service_settings import OneOrMore, ServiceSettings
from harness.settings_file import Strict, suggestion

SETTINGS_FILE = "driftbench.yaml"

# Laundering is not among them: it ends when the drift that it excuses is accepted.
_ACCEPTABLE = {*get_args(DriftClass), *HARMFUL} - {"D6"}


class AcceptEntry(Strict):
    """A deliberate change."""

    operation: str
    change: OneOrMore  # drift classes, and effects of contract edits
    at: OneOrMore = ()  # locations in an exchange and pointers into the contract; none means any
    reason: str

    @field_validator("change")
    @classmethod
    def _known_changes(cls, changes: tuple[str, ...]) -> tuple[str, ...]:
        for change in changes or ("",):
            if change == "D6":
                raise ValueError("name the drift that the edit excuses, and the edit's effect")
            if change not in _ACCEPTABLE:
                raise ValueError(f'there is no "{change}"; {suggestion(change, _ACCEPTABLE)}')
        return changes

    @field_validator("reason")
    @classmethod
    def _gives_a_reason(cls, reason: str) -> str:
        if not reason.strip():
            raise ValueError("say why clients can bear this change")
        return reason.strip()

    def accepted(self) -> AcceptedChange:
        return AcceptedChange(self.operation, self.change, self.at, self.reason)


class RepositorySettings(ServiceSettings):
    """Paths start at the folder that holds the file."""

    accept: tuple[AcceptEntry, ...] = ()
    refs: dict[str, str] = {}  # the start of a remote reference -> the folder with its copy
    spec_command: str | None = Field(default=None, min_length=1)
    setup: OneOrMore = ()
    env_file: OneOrMore = ()
    python: str | None = Field(default=None, pattern=r"^(project|3\.\d+(\.\d+)?)$")
    context: str | None = None
    headers: HeaderSettings = {}
    login: LoginSettings | None = None
    exclude: OneOrMore = ()
    allow_additions: bool = False
    min_coverage: float = Field(default=0, ge=0, le=1)

    @property
    def is_code_first(self) -> bool:
        return bool(self.spec_command) or self.spec.startswith("/")

    @property
    def accepted(self) -> tuple[AcceptedChange, ...]:
        return tuple(entry.accepted() for entry in self.accept)

    def access(self, contracts: Sequence[Contract], where: str) -> Access:
        return access_to(contracts, self.auth, self.roles, self.headers, self.login, where)

    def options(self, contracts: Sequence[Contract], access: Access) -> CheckOptions:
        operations = {
            one.key: one for contract in contracts for one in contract.operations.values()
        }
        for pattern in self.exclude:
            if not any(names(pattern, operation) for operation in operations.values()):
                raise InputError(
                    f'"{pattern}" excludes no operation of the contract; '
                    + suggestion(pattern, operations)
                )
        return CheckOptions(
            headers=access.headers,
            logins=access.logins,
            exclude=self.exclude,
            allow_additions=self.allow_additions,
        )

    def with_flags(self, flags: "Flags") -> Self:
        least = self.min_coverage if flags.min_coverage is None else flags.min_coverage
        replaced = {name.lower() for name in flags.headers}
        kept = {name: v for name, v in self.headers.items() if name.lower() not in replaced}
        update = {
            "headers": kept | dict(flags.headers),
            "exclude": (*self.exclude, *flags.exclude),
            "allow_additions": self.allow_additions or flags.allow_additions,
            "min_coverage": least,
        }
        return self.model_copy(update=update)

    @model_validator(mode="after")
    def _no_key_is_ignored(self) -> Self:
        if self.spec_command and "spec" in self.model_fields_set:
            raise ValueError("give `spec` or `spec_command`, not both")
        if self.context is not None and (not self.dockerfile or self.install or self.python):
            raise ValueError(
                "`context` needs a `dockerfile`, which replaces `install` and `python`"
            )
        if self.python and self.runtime != "python":
            raise ValueError("`python` goes with `runtime: python`")
        return self

    @field_validator("folder", "examples", "scenarios", "dockerfile", "context")
    @classmethod
    def _relative(cls, path: str | None) -> str | None:
        if path and posixpath.isabs(path):
            raise ValueError(f"give the path from the folder of {SETTINGS_FILE}")
        return path

    @field_validator("auth")
    @classmethod
    def _sendable(cls, auth: dict[str, str]) -> dict[str, str]:
        for name, value in auth.items():
            if not value.strip() or not value.strip().isprintable():
                raise ValueError(f'"{name}" needs a credential of one line')
        return {name: value.strip() for name, value in auth.items()}

    @field_validator("roles")
    @classmethod
    def _sendable_roles(cls, roles: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
        return {name: cls._sendable(auth) for name, auth in roles.items()}


class UrlSettings(RepositorySettings):
    """For a service that is running already, so it need not say how one is started."""

    runtime: str = "python"
    start: str = ""


@dataclass(frozen=True, kw_only=True)
class Flags:
    """What the command line adds to the settings."""

    headers: Mapping[str, str] = field(default_factory=dict)
    exclude: Sequence[str] = ()
    allow_additions: bool = False
    min_coverage: float | None = None


NO_FLAGS = Flags()
