"""Walks two schemas side by side, without recursion, since they may contain themselves."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from contract_scoring.comparison.differences import Difference, Sense
from contract_scoring.comparison.pairs import Pair, Trust
from contract_scoring.comparison.reach import HERE, Reach, Trail
from contract_scoring.comparison.structure import examine
from contract_scoring.comparison.views import Side, TooIntricate, View
from contract_scoring.contract import Contract, Direction, Schema

# Work allowed for each contract and direction. Published contracts take about 5 for each schema.
BASE_STEPS, STEPS_PER_SCHEMA = 100_000, 20
_Node = tuple[View, View, bool, Trust]


class _Examined(NamedTuple):
    differences: list[tuple[Trail, Difference]]
    inner: list[tuple[Trail, _Node]]


class SchemaComparer:
    def __init__(self, base: Contract, revision: Contract, direction: Direction) -> None:
        budget = BASE_STEPS + STEPS_PER_SCHEMA * (base.schema_count + revision.schema_count)
        self._base = Side(base, direction, budget)
        self._revision = Side(revision, direction, budget)
        self._examined: dict[_Node, _Examined] = {}
        self._reach: Reach[_Node] = Reach(
            lambda node: self._at(node).inner, lambda node: bool(self._at(node).differences)
        )

    def differences(self, old: Schema, new: Schema, at: str) -> list[tuple[str, Difference]]:
        """Each with its path in the value. A schema used twice is reported at its first use."""
        try:
            nulls = (
                self._base.contract.flattener.accepts_null(old),
                self._revision.contract.flattener.accepts_null(new),
            )
            root = Pair("", self._base.view(old), self._revision.view(new), nulls=nulls, at=at)
            return list(dict.fromkeys(self._walk(root)))
        except TooIntricate:
            return [("", Difference("unknown", "size", at, "is too intricate to compare"))]

    def _walk(self, root: Pair) -> Iterator[tuple[str, Difference]]:
        top = self._sorted([root], Trust.FULL)
        ((entry, start),) = top.inner
        reached = [(self._at(node), entry.then(way)) for node, way in self._reach.marks(start)]
        for examined, trail in [(top, HERE), *reached]:
            for step, one in examined.differences:
                *_, path, place = trail.then(step)
                pointer = one.pointer if one.pointer.startswith("#") else place
                yield path.lstrip("."), replace(one, pointer=pointer)

    def _at(self, node: _Node) -> _Examined:
        if node not in self._examined:
            base, revision, whole, trust = node
            self._revision.spend(5)
            self._examined[node] = self._sorted(examine(base, revision, whole), trust)
        return self._examined[node]

    def _sorted(self, found: Iterable[Difference | Pair], trust: Trust) -> _Examined:
        examined = _Examined([], [])
        for one in found:
            if isinstance(one, Pair):
                self._base.spend(0.1)
                step = Trail(1, (len(examined.inner),), one.step, one.base.pointer or one.at)
                below = max(trust, one.trust)
                examined.inner.append((step, (one.base, one.revision, one.whole, below)))
                differences = list(_null_difference(one))
            else:
                step, below, differences = HERE, trust, [one]
            examined.differences.extend(
                (step, replace(own, sense=self._trusted(own.sense, below))) for own in differences
            )
        return examined

    def _trusted(self, sense: Sense, trust: Trust) -> Sense:
        # Only a doubt that could hide harm is worth an `unclassified`.
        harmless = "narrower" if self._base.direction == "response" else None
        doubtful = trust is Trust.NONE or (trust is Trust.OVERLAPPING and sense == harmless)
        return "unknown" if doubtful else sense


def _null_difference(pair: Pair) -> Iterator[Difference]:
    if pair.nulls == (False, True):
        yield Difference("wider", "null", pair.base.where("type"), "may now be null")
    if pair.nulls == (True, False):
        yield Difference("narrower", "null", pair.base.where("type"), "may no longer be null")
