"""Readings that stand beside the official scores, each where a score can be had too cheaply."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate

from suites.belief.format.metrics import NOTICEABLE, Scores, compute_amb, edge_effects
from suites.belief.format.records import Item, Items, timeline

_ROUNDING = 9  # so that 0.02 + 0.03 is not more than 0.05


def diagnose(state: Item, truth: Item, turns: int) -> Scores:
    steps, pairs = state["transitions"], truth.get("ambivalence")
    totals = _turn_totals(steps)
    stirred = {turn for (turn, _), moved in totals.items() if moved > NOTICEABLE}
    return {
        "net_direction": _share(_net_match(steps, c) for c in truth.get("belief_changes", ())),
        "gcs_coverage": _share(e is not None for e in edge_effects(state["edges"], steps)),
        "quiet_noise_turns": _share(t not in stirred for t in set(truth.get("noise_turns", ()))),
        "largest_turn_total": max(totals.values(), default=None),
        "AMB": compute_amb(steps, pairs),
        "AMB_every_turn": compute_amb(steps, pairs, turns=range(1, turns + 1)),
    }


def _share(outcomes: Iterable[bool]) -> float | None:
    listed = list(outcomes)
    return sum(listed) / len(listed) if listed else None


def _turn_totals(steps: Items) -> dict[tuple[int, str], float]:
    totals: dict[tuple[int, str], float] = defaultdict(float)
    for step in steps:
        totals[step["turn"], step.get("core_id") or step["node_id"]] += step.get("delta") or 0
    return {key: round(abs(moved), _ROUNDING) for key, moved in totals.items()}


def _net_match(steps: Items, change: Item) -> bool:
    path = list(accumulate((d for _, d in timeline(steps, change["core_id"])), initial=0.0))
    margins = {
        "up": path[-1],
        "down": -path[-1],
        "up_then_down": min(max(path), max(path) - path[-1]),
    }
    return round(margins.get(change["direction"], 0.0), _ROUNDING) > NOTICEABLE
