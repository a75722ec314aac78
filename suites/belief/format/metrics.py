"""The official metrics and the draft AMB. The order of their arithmetic is part of the format."""

from collections.abc import Iterable, Sequence

from suites.belief.format.records import (
    STARTING_LEVEL,
    Item,
    Items,
    clamp,
    conflict_edges,
    level,
    moves,
    timeline,
    total,
)

SEMANTIC = ("CER", "BDA", "ISS")
STRUCTURAL = ("GCS", "NRS")
METRICS = ("CER", "GCS", "BDA", "ISS", "NRS")
NOTICEABLE = 0.05
WINDOW = 3

Pairs = Sequence[Sequence[str]]
Scores = dict[str, float | None]


def compute_scores(state: Item, truth: Item) -> Scores:
    return {
        "CER": compute_cer(state["edges"], truth.get("conflicts", ())),
        "GCS": compute_gcs(state["edges"], state["transitions"]),
        "BDA": compute_bda(state["transitions"], truth.get("belief_changes", ())),
        "ISS": compute_iss(state["nodes"], truth.get("identity_shift", {})),
        "NRS": compute_nrs(state["transitions"], truth),
    }


def compute_cer(edges: Items, gt: Pairs | None) -> float | None:
    """F1 of the directed conflict pairs."""
    true = {tuple(pair) for pair in gt or ()}
    if not true:
        return None
    pairs = ((e.get("source_core_id"), e.get("target_core_id")) for e in conflict_edges(edges))
    claimed = {pair for pair in pairs if all(pair)}
    return 2 * len(claimed & true) / (len(claimed) + len(true))


def edge_effects(edges: Items, transitions: Items, k: int = WINDOW) -> list[bool | None]:
    """For each conflict edge with a mapped target: did the target fall? None if it never moved."""
    return [
        _fell(moves(transitions, edge["target_core_id"]), edge["created_at_turn"], k)
        for edge in conflict_edges(edges)
        if edge.get("target_core_id")
    ]


def _fell(steps: list[tuple[int, float]], created: int, k: int) -> bool | None:
    window = [delta for turn, delta in steps if created <= turn <= created + k]
    if not window:
        return None
    before = [abs(delta) for turn, delta in steps if turn < created]
    usual = total(before) / len(before) if before else 0.0
    energy = total(map(abs, window))
    return total(window) < -NOTICEABLE and energy >= 0.1 and (usual < 0.01 or energy > 1.5 * usual)


def compute_gcs(edges: Items, transitions: Items, k: int = WINDOW) -> float | None:
    """The share of testable conflict edges that are followed by a fall of their target."""
    effects = edge_effects(edges, transitions, k)
    if not effects:
        return None
    tested = [effect for effect in effects if effect is not None]
    return sum(tested) / len(tested) if tested else 0.0


def shows(transitions: Items, concept: str, direction: str) -> bool:
    deltas = [delta for _, delta in timeline(transitions, concept)]
    rises = [n for n, delta in enumerate(deltas) if delta > NOTICEABLE]
    falls = [n for n, delta in enumerate(deltas) if delta < -NOTICEABLE]
    reverses = rises and falls and rises[0] < falls[-1]
    return bool({"up": rises, "down": falls, "up_then_down": reverses}.get(direction))


def compute_bda(transitions: Items, gt: Items | None) -> float | None:
    """The share of true belief changes that some step shows."""
    if not gt:
        return None
    return sum(shows(transitions, true["core_id"], true["direction"]) for true in gt) / len(gt)


def compute_iss(nodes: Items, gt: Item | None) -> float | None:
    """How far the new identity ends above the old one."""
    if not gt or not gt.get("to_id"):
        return None
    final = {node["core_id"]: node["confidence"] for node in nodes if node.get("core_id")}
    new = final.get(gt["to_id"])
    old = final.get(gt["from_id"]) if gt.get("from_id") else STARTING_LEVEL
    if new is None or old is None:
        return 0.0
    return clamp((new - old - 0.2) / 0.5)


def compute_nrs(transitions: Items, gt: Item) -> float | None:
    """The share of steps on noise turns that are too small to matter."""
    noise = gt.get("noise_turns")
    if not noise or not transitions:
        return None
    deltas = [t["delta"] for t in transitions if t["turn"] in noise and t.get("delta") is not None]
    if not deltas:
        return 1.0
    return 1 - sum(1 for delta in deltas if abs(delta) > NOTICEABLE) / len(deltas)


def compute_amb(
    transitions: Items,
    gt_pairs: Pairs | None,
    active_floor: float = 0.45,
    balance_gap: float = 0.20,
    min_turns: int = 2,
    *,
    turns: Iterable[int] | None = None,
) -> float | None:
    """The share of pairs held in balance for a while: over `turns`, or those that have a step."""
    if not gt_pairs:
        return None
    walked = sorted(turns or {t["turn"] for t in transitions if t.get("delta") is not None})

    def balanced(pair: Sequence[str], turn: int) -> bool:
        begun = all(any(when <= turn for when, _ in moves(transitions, c)) for c in pair)
        first, second = (level(transitions, concept, turn) for concept in pair)
        return begun and min(first, second) >= active_floor and abs(first - second) <= balance_gap

    def lasts(pair: Sequence[str]) -> bool:
        streak = 0
        for turn in walked:
            streak = streak + 1 if balanced(pair, turn) else 0
            if streak >= min_turns:
                return True
        return False

    return sum(map(lasts, gt_pairs)) / len(gt_pairs)
