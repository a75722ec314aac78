"""The checks of a belief state. The first that fails decides, so their order is the format's."""

from collections import Counter
from collections.abc import Collection, Mapping

from suites.belief.format.records import CONFLICT_RELATIONS, ENDS, Item, level
from suites.belief.format.shapes import (
    ID,
    NUMBER,
    SHARE,
    TEXT,
    Fields,
    Rejection,
    or_null,
    shown,
)

WEAKEST_MAPPING = 0.7
LARGEST_DELTA = 0.4
MICRO_DELTA = 0.01
MOST_TRANSITIONS = 20
WEAKEST_SOURCE = 0.2


def check_state(state: Item, hashes: Mapping[int, str], ontology: Collection[str] | None) -> None:
    """`hashes` holds each turn's digest. With no `ontology`, any concept id is admitted."""
    checker = _Checker(Fields(state, "conv"), hashes)
    checker.published()
    # Last, so that whatever 1.1.0 rejects keeps its code.
    checker.impossible_values()
    if ontology is not None:
        checker.foreign_concepts(ontology)


class _Checker:
    def __init__(self, conv: Fields, hashes: Mapping[int, str]) -> None:
        self.conv, self.hashes = conv, hashes
        self.concept_of: dict[object, str | None] = {}  # by node id

    def published(self) -> None:
        for node in self.conv.records("nodes"):
            self._node(node)
        declared = {node.concept() for node in self.conv.records("nodes")}
        for edge in self.conv.records("edges"):
            self._edge(edge, declared)
        for step in self.conv.records("transitions"):
            self._transition(step)
        self._spam()
        self._idle_nodes()
        self._dead_sources()

    def _is_turn(self, turn: object) -> bool:
        return NUMBER.admits(turn) and turn in self.hashes

    def _bound(self, record: Fields, turn_key: str, hash_key: str, code: str) -> None:
        turn = record.get(turn_key)
        if not self._is_turn(turn):
            raise Rejection(code, self._no_turn(record, turn_key))
        if record.get(hash_key, default=None) != self.hashes[turn]:
            raise Rejection(code, f"{record.place}.{hash_key} is not the digest of turn {turn}")

    def _no_turn(self, record: Fields, key: str) -> str:
        last = len(self.hashes)
        return f"{record.place}.{key} must be a turn from 1 to {last}, not {shown(record.get(key))}"

    def _node(self, node: Fields) -> None:
        self._bound(node, "evidence_turn", "text_hash", "TRACE_FORGERY")
        if node.concept() and node.get("mapping_confidence", NUMBER, 1.0) < WEAKEST_MAPPING:
            reason = f"{node.place} is mapped with a mapping_confidence below {WEAKEST_MAPPING}"
            raise Rejection("WEAK_MAPPING", reason)
        self.concept_of[node.get("id", ID)] = node.concept()

    def _edge(self, edge: Fields, declared: set[str | None]) -> None:
        self._bound(edge, "evidence_turn", "text_hash", "TRACE_FORGERY")
        for end in ENDS:
            self._has_node(edge, f"{end}_id", "ORPHAN_EDGE")
        mapped = [end for end in ENDS if edge.concept(f"{end}_core_id")]
        for key in (f"{end}_core_id" for end in mapped):
            if edge.get(key) not in declared:
                reason = f"{edge.place}.{key} is {shown(edge.get(key))}, which no node has"
                raise Rejection("UNDECLARED_CONCEPT", reason)
        for end in mapped:
            if self.concept_of[edge.get(f"{end}_id")]:
                self._agrees(edge, f"{end}_id", f"{end}_core_id")

    def _has_node(self, record: Fields, key: str, code: str) -> None:
        if record.get(key, ID) not in self.concept_of:
            raise Rejection(
                code, f"{record.place}.{key} is {shown(record.get(key))}, which is no node"
            )

    def _agrees(self, record: Fields, id_key: str, concept_key: str) -> None:
        claimed, actual = record.concept(concept_key), self.concept_of[record.get(id_key)]
        if claimed and claimed != actual:
            raise Rejection(
                "INCONSISTENT_CORE_ID",
                f"{record.place}.{concept_key} is {shown(claimed)}, "
                f"but its node has {shown(actual)}",
            )

    def _transition(self, step: Fields) -> None:
        self._bound(step, "turn", "trigger_text_hash", "UNBOUND_TRANSITIONS")
        if _size(step) > LARGEST_DELTA:
            raise _impossible_delta(step)

    def _spam(self) -> None:
        steps = list(self.conv.records("transitions"))
        for turn, count in Counter(step.get("turn") for step in steps).items():
            if count > MOST_TRANSITIONS:
                reason = f"turn {turn} has {count} transitions; the limit is {MOST_TRANSITIONS}"
                raise Rejection("TRANSITION_SPAM", reason)
        if (count := sum(0 < _size(step) <= MICRO_DELTA for step in steps)) > MOST_TRANSITIONS:
            reason = f"{count} deltas are {MICRO_DELTA} or less; the limit is {MOST_TRANSITIONS}"
            raise Rejection("MICRO_DELTA_SPAM", reason)

    def _idle_nodes(self) -> None:
        edges = list(self.conv.records("edges"))
        # "Not at most", so that a NaN is later named as such, and not here as an idle node.
        steps = [s for s in self.conv.records("transitions") if not _size(s) <= MICRO_DELTA]
        mapped = [node for node in self.conv.records("nodes") if node.concept()]
        concepts = {edge.concept(f"{end}_core_id") for edge in edges for end in ENDS}
        concepts |= {step.concept() for step in steps}
        ids = {edge.get(f"{end}_id") for edge in edges for end in ENDS}
        ids |= {step.get("node_id", ID) for step in steps}
        for code, key, used in (
            ("UNUSED_CONCEPTS", "core_id", concepts),
            ("ZOMBIE_NODES", "id", ids),
        ):
            for node in mapped:
                if node.get(key) not in used:
                    raise Rejection(
                        code,
                        f"{node.place}.{key} is {shown(node.get(key))}, which is on no edge "
                        f"and no transition larger than {MICRO_DELTA}",
                    )

    def _dead_sources(self) -> None:
        for edge in self.conv.records("edges"):
            source = edge.concept("source_core_id")
            if edge.get("relation", TEXT) in CONFLICT_RELATIONS and source:
                turn = edge.get("created_at_turn", NUMBER)
                if level(self.conv.get("transitions"), source, turn) < WEAKEST_SOURCE:
                    reason = f"{edge.place} starts at turn {turn}, when its source is below "
                    raise Rejection("DEAD_CAUSALITY", f"{reason}{WEAKEST_SOURCE}")

    def impossible_values(self) -> None:
        seen = set()
        for node in self.conv.records("nodes"):
            node.get("confidence", SHARE)
            node.get("mapping_confidence", SHARE if node.concept() else or_null(SHARE), None)
            if node.get("id") in seen:
                reason = f"{node.place}.id repeats {shown(node.get('id'))}"
                raise Rejection("INVALID_STRUCTURE", reason)
            seen.add(node.get("id"))
        for edge in self.conv.records("edges"):
            if not self._is_turn(edge.get("created_at_turn")):
                raise Rejection("TRACE_FORGERY", self._no_turn(edge, "created_at_turn"))
            if edge.get("source_id") == edge.get("target_id"):
                raise Rejection("INVALID_STRUCTURE", f"{edge.place} joins a node to itself")
            for end in ENDS:
                self._agrees(edge, f"{end}_id", f"{end}_core_id")
        for step in self.conv.records("transitions"):
            if not _size(step) <= LARGEST_DELTA:
                raise _impossible_delta(step)
            self._has_node(step, "node_id", "UNBOUND_TRANSITIONS")
            self._agrees(step, "node_id", "core_id")

    def foreign_concepts(self, ontology: Collection[str]) -> None:
        # Edges and transitions agree with their nodes by now.
        for node in self.conv.records("nodes"):
            if node.concept() and node.concept() not in ontology:
                reason = f"{node.place}.core_id is {shown(node.concept())}, not in the ontology"
                raise Rejection("UNDECLARED_CONCEPT", reason)


def _size(step: Fields) -> float:
    size: float = abs(step.get("delta", or_null(NUMBER), None) or 0)
    return size


def _impossible_delta(step: Fields) -> Rejection:
    reason = f"{step.place}.delta is {shown(step.get('delta'))}; the limit is {LARGEST_DELTA}"
    return Rejection("PHYSICS_IMPOSSIBLE_DELTA", f"{reason} either way")
