"""Differences between two rates on the tasks that both have. The task is the unit."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.special import ndtr, stdtrit

from reports.stats.rates import ALPHA, Count

POWER = 0.8
_MOST_ENUMERATED = 24
_TIE = 1e-9

ByTask = Mapping[str, Count]


class PairedDifference(Struct, frozen=True, kw_only=True):
    """The second rate less the first, each a mean over the paired tasks."""

    tasks: int
    unpaired_tasks: int  # where only one side's rate is defined
    first: float | None = None
    second: float | None = None
    value: float | None = None
    interval: tuple[float, float] | None = None
    p: float | None = None
    p_adjusted: float | None = None
    separated: bool = False
    detectable: float | None = None  # None where these tasks could reveal no difference at all


def compare_family(pairs: Sequence[tuple[ByTask, ByTask]]) -> list[PairedDifference]:
    """Compare each pair, holding the chance of any false claim in the family to 5%."""
    rates = [_paired_rates(first, second) for first, second in pairs]
    tested = {n: sign_flip_p(b - a) for n, (a, b, _) in enumerate(rates) if len(a) > 1}
    adjusted = dict(zip(tested, holm(list(tested.values())), strict=True))
    differences = []
    for n, (first, second, unpaired) in enumerate(rates):
        if n not in tested:
            differences.append(PairedDifference(tasks=len(first), unpaired_tasks=unpaired))
            continue
        gaps = second - first
        mean, error = float(gaps.mean()), _standard_error(gaps)
        reach = float(stdtrit(len(gaps) - 1, 1 - ALPHA / 2)) * error
        differences.append(
            PairedDifference(
                tasks=len(gaps),
                unpaired_tasks=unpaired,
                first=float(first.mean()),
                second=float(second.mean()),
                value=mean,
                interval=(max(-1.0, mean - reach), min(1.0, mean + reach)),
                p=tested[n],
                p_adjusted=adjusted[n],
                separated=adjusted[n] < ALPHA and abs(mean) > reach,
                detectable=_detectable(len(gaps), error, ALPHA / len(tested)),
            )
        )
    return differences


def sign_flip_p(gaps: NDArray[np.float64]) -> float:
    """Fisher's paired randomisation test, two-sided, as a mid-p value (Lancaster, 1961).

    scipy's `permutation_test` takes seconds for what is needed here thousands of times.
    """
    gaps = gaps[np.abs(gaps) > _TIE]
    seen = abs(float(gaps.sum()))
    if seen < _TIE:
        return 1.0
    if len(gaps) > _MOST_ENUMERATED:
        # The same distribution's normal limit (Durkalski and others, 2003).
        return float(2 * ndtr(-seen / math.sqrt(float(gaps @ gaps))))
    left, right = _signed_sums(gaps[::2]), np.sort(_signed_sums(gaps[1::2]))
    beyond, reaching = (
        int((len(right) - np.searchsorted(right, seen + edge - left)).sum())
        for edge in (_TIE, -_TIE)
    )
    # Never below the least exact p, so five tasks that agree are not yet a finding.
    return max(beyond + reaching, 2) / (len(left) * len(right))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's (1979) step-down adjustment."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, n in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[n])
        adjusted[n] = min(1.0, highest)
    return adjusted


def _paired_rates(
    first: ByTask, second: ByTask
) -> tuple[NDArray[np.float64], NDArray[np.float64], int]:
    a, b = ({t: c / n for t, (c, n) in side.items() if n} for side in (first, second))
    shared = sorted(a.keys() & b.keys())
    unpaired = len(a) + len(b) - 2 * len(shared)
    return np.array([a[t] for t in shared]), np.array([b[t] for t in shared]), unpaired


def _signed_sums(gaps: NDArray[np.float64]) -> NDArray[np.float64]:
    sums = np.zeros(1)
    for gap in gaps:
        sums = np.concatenate([sums - gap, sums + gap])
    return sums


def _standard_error(gaps: NDArray[np.float64]) -> float:
    """Never below what one wholly different task would give: agreement is not certainty."""
    squares = float(((gaps - gaps.mean()) ** 2).sum())
    return math.sqrt(max(squares, 1.0) / (len(gaps) * (len(gaps) - 1)))


def _detectable(tasks: int, error: float, alpha: float) -> float | None:
    """The minimum detectable effect (Bloom, 1995), given the spread that was seen."""
    least = float(stdtrit(tasks - 1, 1 - alpha / 2) + stdtrit(tasks - 1, POWER)) * error
    return least if least <= 1 and 2.0 ** (1 - tasks) < alpha else None
