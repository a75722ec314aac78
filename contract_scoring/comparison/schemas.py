"""Walks two schemas side by side, without recursion, since they may contain themselves."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from contract_scoring.comparison.differences import Difference, Sense
from contract_scoring.comparison.pairs import Pair, Trust
from contract_scoring.comparison.structure import examine
from contract_scoring.comparison.views import Side, TooIntricate, View
from contract_scoring.contract import Contract, Direction, Schema

# Work allowed for each contract and direction. Published contracts take about 5 for each schema.
BASE_STEPS, STEPS_PER_SCHEMA = 100_000, 20
_Key = tuple[View, View, bool]


class SchemaComparer:
    def __init__(self, base: Contract, revision: Contract, direction: Direction) -> None:
        budget = BASE_STEPS + STEPS_PER_SCHEMA * (base.schema_count + revision.schema_count)
        self._base = Side(base, direction, budget)
        self._revision = Side(revision, direction, budget)
        self._examined: dict[_Key, list[Difference | Pair]] = {}
        self._same: set[_Key] = set()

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
        queue = deque([(root, "", Trust.FULL, root.at)])
        seen: set[tuple[_Key, Trust]] = set()
        differs = False
        while queue:
            pair, path, trust, outer = queue.popleft()
            self._base.spend(0.1)
            path, trust = (path + pair.step)[-200:], max(trust, pair.trust)
            place = pair.base.pointer or pair.at or outer
            found: list[Difference | Pair] = list(_null_difference(pair))
            key = (pair.base, pair.revision, pair.whole)
            if key not in self._same and (key, trust) not in seen:
                seen.add((key, trust))
                if key not in self._examined:
                    self._revision.spend(5)
                    self._examined[key] = list(examine(*key))
                found += self._examined[key]
            for one in found:
                if isinstance(one, Pair):
                    queue.append((one, path, trust, place))
                else:
                    differs = True
                    pointer = one.pointer if one.pointer.startswith("#") else place
                    sense = self._trusted(one.sense, trust)
                    yield path.lstrip("."), replace(one, sense=sense, pointer=pointer)
        if not differs:
            self._same.update(key for key, _ in seen)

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
