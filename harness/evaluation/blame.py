"""The one rule for a step that hits a limit of time or memory: is the change to blame?"""

from collections.abc import Callable
from typing import Protocol, TypeVar

from msgspec.structs import replace

from contract_scoring.target import ScoringError
from harness.sandbox.protocol import Environment


class Limited(Protocol):
    @property
    def hit_limit(self) -> bool: ...


L = TypeVar("L", bound=Limited)


def confirmed(result: L, trusted_copes: Callable[[], bool], repeat: Callable[[], L]) -> L:
    """A limit counts only if the change hits it before and after the trusted version does not.

    Both callables run with no other step beside them. In this order, a load that ends midway
    cannot be taken for the change's doing.
    """
    if not result.hit_limit:
        return result
    if not trusted_copes():
        raise ScoringError(
            "a limit of time or memory was hit, and the trusted version comes near it too; "
            "run again on a quieter machine, or raise `limits`"
        )
    return repeat()


def with_half_the_time(environment: Environment) -> Environment:
    """A trusted version that only just copes would make a coin toss of an equally fast change."""
    limits = environment.limits
    halved = replace(
        limits,
        test_seconds=limits.test_seconds / 2,
        start_seconds=limits.start_seconds / 2,
        request_seconds=limits.request_seconds / 2,
    )
    return replace(environment, limits=halved)
