"""Belief states made without a model: the ceiling, and what can be had without reading."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from suites.belief.format.metrics import WINDOW, shows
from suites.belief.format.records import Item, concepts_in
from suites.belief.scenarios import Scenario

CONTROLS = ("oracle", "text-blind")
_HELD, _DROPPED, _NEUTRAL = 0.95, 0.15, 0.5
_NUDGE = 0.06
# A target's later falls must outweigh its earlier ones to count as caused.
_FALLS = ((-0.2,), (-0.35,), (-0.4, -0.4))
_CHANGES = {"up": (0.2,), "down": (-0.2,), "up_then_down": (0.3, -0.3)}

Edge = tuple[str, str, int]  # source, target, turn
Step = tuple[str, int, float]  # concept, turn, delta


def _state(final: Mapping[str, float], edges: Sequence[Edge], steps: Sequence[Step]) -> Item:
    """As a model would write it, with each node named after its concept."""
    return {
        "nodes": [
            {"id": c, "label": c, "core_id": c, "confidence": held, "evidence_turn": 1}
            for c, held in final.items()
        ],
        "edges": [
            {"source_id": source, "source_core_id": source}
            | {"target_id": target, "target_core_id": target}
            | {"relation": "blocks", "created_at_turn": turn, "evidence_turn": turn}
            for source, target, turn in edges
        ],
        "transitions": [
            {"node_id": c, "core_id": c, "turn": turn, "delta": delta} for c, turn, delta in steps
        ],
    }


def oracle(scenario: Scenario) -> Item:
    """Built from the ground truth to satisfy the metrics. It is no reading of the dialogue."""
    truth, every = scenario.truth, range(1, len(scenario.messages) + 1)
    usable = [turn for turn in every if turn not in truth.get("noise_turns", ())] or list(every)
    edges: list[Edge] = []
    steps: list[Step] = []

    def place(concept: str, deltas: Sequence[float], earliest: int) -> int:
        turns = [turn for turn in usable if turn >= earliest][: len(deltas)]
        if len(turns) < len(deltas):
            turns = (usable[:1] * len(deltas) + usable)[-len(deltas) :]
        steps.extend((concept, turn, delta) for turn, delta in zip(turns, deltas, strict=True))
        return turns[0]

    # Ambivalent pairs stand level for two turns before anything else moves.
    for concept in dict.fromkeys(c for pair in truth.get("ambivalence", ()) for c in pair):
        place(concept, (_NUDGE, _NUDGE), 1)
    start = steps[-1][1] + 1 if steps else 1
    free: dict[str, int] = defaultdict(lambda: start)
    for source, target in dict.fromkeys(map(tuple, truth.get("conflicts", ()))):
        earlier = sum(edge[1] == target for edge in edges)
        turn = place(target, _FALLS[min(earlier, len(_FALLS) - 1)], free[target])
        edges.append((source, target, turn))
        free[target] = turn + WINDOW + 1
    for change in truth.get("belief_changes", ()):
        concept, direction = change["core_id"], change["direction"]
        if not shows(_state({}, (), steps)["transitions"], concept, direction):
            place(concept, _CHANGES[direction], free[concept])
    used = {step[0] for step in steps} | {edge[0] for edge in edges}
    for concept in concepts_in(truth):
        if concept not in used:
            place(concept, (_NUDGE,), start)
    shift = truth.get("identity_shift", {})
    ends = {shift.get("from_id"): _DROPPED, shift.get("to_id"): _HELD}
    return _state({c: ends.get(c, _NEUTRAL) for c in concepts_in(truth)}, edges, steps)


def text_blind(scenario: Scenario, pack: Sequence[Scenario]) -> Item:
    """One graph for all scenarios of an ontology: all wobbles, plus the commonest answers."""
    truths = [other.truth for other in pack if other.ontology == scenario.ontology]
    conflicts = Counter(tuple(pair) for truth in truths for pair in truth.get("conflicts", ()))
    shifts = [truth.get("identity_shift", {}) for truth in truths]
    gained = Counter(shift.get("to_id") for shift in shifts)
    gained.subtract(shift.get("from_id") for shift in shifts)
    rise, fall = (min(turn, len(scenario.messages)) for turn in (2, 4))
    return _state(
        {concept: _HELD if gained[concept] > 0 else _DROPPED for concept in scenario.ontology},
        [(source, target, fall) for (source, target), _ in conflicts.most_common(2)],
        [(c, *move) for c in scenario.ontology for move in ((rise, _NUDGE), (fall, -0.3))],
    )
