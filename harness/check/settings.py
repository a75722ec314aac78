"""A repository's driftbench.yaml."""

import posixpath
from typing import get_args

from pydantic import field_validator

from contract_scoring.acceptance import AcceptedChange
from contract_scoring.comparison import HARMFUL
from contract_scoring.verdict import DriftClass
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

    @field_validator("folder", "spec", "examples", "scenarios", "dockerfile")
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
