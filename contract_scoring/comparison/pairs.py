"""Two schemas that stand in the same place, one in each contract."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from contract_scoring.comparison.differences import Difference
from contract_scoring.comparison.views import View
from contract_scoring.contract import Schema


class Trust(IntEnum):
    """How far a difference between inner schemas tells what happens to the outer ones."""

    FULL = 0
    OVERLAPPING = 1  # in a `oneOf`, a narrower branch can admit a value that fitted two
    NONE = 2


@dataclass(frozen=True)
class Pair:
    step: str  # from the outer value to this one: ".name", "[]", or "" for the same value
    base: View
    revision: View
    trust: Trust = Trust.FULL
    nulls: tuple[bool, bool] = (False, False)  # whether each side accepts null
    whole: bool = True  # false for one alternative of a value
    at: str = ""  # where the base uses its schema, for one that has no place of its own


Found = Iterator[Difference | Pair]


def pair_of(
    step: str, base: View, old: Schema, revision: View, new: Schema, trust: Trust = Trust.FULL
) -> Pair:
    """The pair of two schemas found inside `base` and `revision`."""
    ours, theirs = base.side, revision.side
    nulls = (ours.contract.flattener.accepts_null(old), theirs.contract.flattener.accepts_null(new))
    nulls = nulls if step else (False, False)
    return Pair(step, ours.view(old), theirs.view(new), trust, nulls, bool(step), base.pointer)
