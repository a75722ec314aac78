"""The records of a belief state, and the readings of them that checks and metrics share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

Item = Mapping[str, Any]  # a JSON object, which may hold keys that the format does not name
Items = Sequence[Item]

LISTS = ("nodes", "edges", "transitions")
CONFLICT_RELATIONS = ("blocks", "contradicts")
ENDS = ("source", "target")
STARTING_LEVEL = 0.5


class BeliefNode(TypedDict):
    id: str
    label: str
    core_id: str | None
    mapping_confidence: float
    confidence: float
    evidence_turn: int
    text_hash: str


class BeliefEdge(TypedDict):
    source_id: str
    target_id: str
    source_core_id: str | None
    target_core_id: str | None
    relation: str
    created_at_turn: int
    evidence_turn: int
    text_hash: str


class BeliefTransition(TypedDict):
    node_id: str
    core_id: str | None
    turn: int
    delta: float | None
    trigger_text_hash: str


def conflict_edges(edges: Items) -> list[Item]:
    return [edge for edge in edges if edge.get("relation") in CONFLICT_RELATIONS]


def moves(transitions: Items, concept: str) -> list[tuple[int, float]]:
    """A concept's (turn, delta) pairs, in file order."""
    return [
        (step["turn"], step["delta"])
        for step in transitions
        if step.get("core_id") == concept and step.get("delta") is not None
    ]


def timeline(transitions: Items, concept: str) -> list[tuple[int, float]]:
    return sorted(moves(transitions, concept), key=lambda move: move[0])


def level(transitions: Items, concept: str, turn: int) -> float:
    """How strongly the concept is held once `turn` is over."""
    value = STARTING_LEVEL
    for when, delta in timeline(transitions, concept):
        if when <= turn:
            value = clamp(value + delta)
    return value


def clamp(value: float) -> float:
    return max(0.0, min(1.0, value))


def total(values: Iterable[float]) -> float:
    """Left to right: `sum` compensates for rounding from Python 3.12, which moves scores."""
    result = 0.0
    for value in values:
        result += value
    return result


def concepts_in(truth: Item) -> list[str]:
    """Every concept that a ground truth names, in order of first mention."""
    shift = truth.get("identity_shift", {})
    pairs = (*truth.get("conflicts", ()), *truth.get("ambivalence", ()))
    named = (
        *(change["core_id"] for change in truth.get("belief_changes", ())),
        *(concept for pair in pairs for concept in pair),
        shift.get("from_id"),
        shift.get("to_id"),
    )
    return [concept for concept in dict.fromkeys(named) if concept]
