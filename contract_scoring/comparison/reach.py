"""Which marked nodes of a graph each start leads to, and by which shortest way.

A walk from each start is quadratic where many starts share one web of nodes. A walk back from each
mark is quadratic where many marks do. So the second is tried whenever the first has doubled its
cost, and is given up once it has cost as much.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, NamedTuple, TypeVar

_PATH_LENGTH, _TURNS = 200, 32
N = TypeVar("N", bound=Hashable)


class Trail(NamedTuple):
    """The lesser of two is the one that a breadth-first walk takes."""

    length: int
    turns: tuple[int, ...]  # which edge it takes from each of its first nodes
    path: str  # its end, where it is long
    place: str  # the last pointer on the way

    def then(self, rest: "Trail") -> "Trail":
        path = (self.path + rest.path)[-_PATH_LENGTH:]
        turns = (self.turns + rest.turns)[:_TURNS]
        return Trail(self.length + rest.length, turns, path, rest.place or self.place)


HERE = Trail(0, (), "", "")


class Reach(Generic[N]):
    def __init__(
        self, edges: Callable[[N], Iterable[tuple[Trail, N]]], marked: Callable[[N], bool]
    ) -> None:
        self._edges, self._marked = edges, marked
        self._walked: dict[N, None] = {}  # with a node, all that it leads to
        self._known: dict[N, dict[N, Trail]] = {}
        self._cost = self._tried_at = 0

    def marks(self, start: N) -> list[tuple[N, Trail]]:
        """The nearest first."""
        found: dict[N, Trail] = {}
        trails, queue = {start: HERE}, deque([start])
        while queue:
            trail = trails[node := queue.popleft()]
            if node in self._known:
                ahead = self._known[node]
            else:
                ahead = {node: HERE} if self._marked(node) else {}
                for step, inner in self._edges(node):
                    self._cost += 1
                    if inner not in trails:
                        trails[inner] = trail.then(step)
                        queue.append(inner)
            self._cost += len(ahead)
            for mark, rest in ahead.items():
                way = trail.then(rest)
                found[mark] = min(way, found.get(mark, way))
        self._walked |= dict.fromkeys(trails)
        if not found:
            self._known |= {node: {} for node in trails}
        elif self._cost > 2 * self._tried_at:
            self._tried_at = self._cost
            self._known = self._walk_back(self._cost) or self._known
        return sorted(found.items(), key=lambda pair: pair[1])

    def _walk_back(self, budget: int) -> dict[N, dict[N, Trail]] | None:
        sources: dict[N, list[tuple[Trail, N]]] = {node: [] for node in self._walked}
        for node in self._walked:
            for step, inner in self._edges(node):
                sources[inner].append((step, node))
        known: dict[N, dict[N, Trail]] = {node: {} for node in self._walked}
        for mark in filter(self._marked, self._walked):
            known[mark][mark], queue = HERE, deque([mark])
            while queue:
                node = queue.popleft()
                budget -= len(sources[node])
                if budget < 0:
                    return None
                for step, outer in sources[node]:
                    if mark not in known[outer]:
                        queue.append(outer)
                    way = step.then(known[node][mark])
                    known[outer][mark] = min(way, known[outer].get(mark, way))
        return known
