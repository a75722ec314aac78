"""A share of runs, with a 95% interval that treats the runs of one task as one cluster.

The interval is Wilson's (1927) on an effective sample size (Kish, 1965): the number of runs
divided by the design effect. `benchmarks/interval_coverage.py` measures its coverage.
"""

import math
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct
from scipy.special import gammaincinv, ndtri, stdtrit

ALPHA = 0.05
_Z = float(ndtri(1 - ALPHA / 2))
# The worst case, where all runs of a task agree, weighs as much as this many observed tasks.
_WORST_CASE_WEIGHT = 2

Count = tuple[int, int]  # one task's (runs with the outcome, runs that could have had it)


class Rate(Struct, frozen=True):
    """`value` and `interval` are None where `total` is 0: undefined, which is not zero."""

    count: int
    total: int
    tasks: int
    value: float | None
    interval: tuple[float, float] | None


def clustered_rate(by_task: Iterable[Count]) -> Rate:
    tasks = [(count, total) for count, total in by_task if total]
    count, total = sum(count for count, _ in tasks), sum(total for _, total in tasks)
    if not total:
        return Rate(0, 0, 0, None, None)
    share = count / total
    size = total / _design_effect(tasks, share, total)
    interval = (_lower(share, size), 1 - _lower(1 - share, size))
    return Rate(count, total, len(tasks), share, interval)


def service_interval(
    by_task: Mapping[str, Count], service_of: Callable[[str], str]
) -> tuple[float, float] | None:
    """With the service as the cluster. It takes two, and is never narrower than that by task."""
    totals: dict[str, Count] = {}
    for task, (count, total) in by_task.items():
        before = totals.get(service_of(task), (0, 0))
        totals[service_of(task)] = (before[0] + count, before[1] + total)
    coarse, fine = clustered_rate(totals.values()), clustered_rate(by_task.values())
    if coarse.tasks < 2 or not coarse.interval or not fine.interval:
        return None
    return min(coarse.interval[0], fine.interval[0]), max(coarse.interval[1], fine.interval[1])


def _design_effect(tasks: list[Count], share: float, runs: int) -> float:
    """How many runs carry the information of one independent run."""
    worst = sum(total**2 for _, total in tasks) / runs
    informative = min(sum(c > 0 for c, _ in tasks), sum(c < t for c, t in tasks))
    if not informative or len(tasks) < 2:
        return worst
    # The linearised variance of a ratio (Cochran, 1977), over that of independent runs.
    squares = sum((count - share * total) ** 2 for count, total in tasks)
    seen = squares * len(tasks) / (len(tasks) - 1) / (runs * share * (1 - share))
    # That variance is itself estimated from few tasks (Korn and Graubard, 1998).
    seen *= (float(stdtrit(len(tasks) - 1, 1 - ALPHA / 2)) / _Z) ** 2
    # A rare outcome says little about how alike seeds are, so lean towards the worst case.
    trust = informative / (informative + _WORST_CASE_WEIGHT)
    return min(worst, trust * max(1.0, seen) + (1 - trust) * worst)


def _lower(share: float, size: float) -> float:
    events = share * size
    if not events:
        return 0.0
    spread = _Z * math.sqrt(events * (1 - share) + _Z**2 / 4)
    wilson = (events + _Z**2 / 2 - spread) / (size + _Z**2)
    if events > 3:
        return max(0.0, wilson)
    # Wilson's bound is too high after very few events (Brown, Cai and DasGupta, 2001).
    return max(0.0, min(wilson, float(gammaincinv(events, ALPHA)) / size))
