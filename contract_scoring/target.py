"""What the scorer is handed: a service it can reset and call, with Specmatic beside it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from contract_scoring.exchange import Request, Response

Forward = Callable[[Request], Response]


class ScoringError(Exception):
    """Docker, Specmatic or the harness failed. The verdict is `unscored`, never pass or fail."""


class LoginError(ScoringError):
    """A caller could not get its token."""


class ServiceDown(Exception):
    """The service under test did not start. That is its own failure (D1)."""

    def __init__(self, message: str, *, hit_limit: bool = False) -> None:
        super().__init__(message)
        self.hit_limit = hit_limit  # it timed out or was killed for memory, so load may be to blame


@dataclass(frozen=True)
class SpecmaticJob:
    """One `specmatic test`, run in a fresh folder that holds `files`."""

    files: Mapping[str, bytes]
    contract: str
    examples: str | None = None
    arguments: tuple[str, ...] = ()
    properties: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class SpecmaticRun:
    exit_code: int
    junit: bytes | None
    log: str


class Target(Protocol):
    @property
    def resettable(self) -> bool:
        """False for a service that someone else started."""

    def reset(self) -> None:
        """Start the service afresh on its seed data, and wait for it. The scorer calls this first.

        Raises `ServiceDown` or `ScoringError`. Does nothing where `resettable` is false.
        """

    def send(self, request: Request) -> Response:
        """Send exactly this request, bounded in time and size, following no redirect."""

    def specmatic(self, job: SpecmaticJob, forward: Forward) -> SpecmaticRun:
        """Run Specmatic. It never meets the service: `forward` answers each request it makes."""
