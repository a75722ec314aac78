"""Differences between two rates on the tasks that both have, by task and by service."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri, stdtrit

from reports.stats.rates import ALPHA, Count

POWER = 0.8
_MOST_ENUMERATED = 24
_TIE = 1e-9
_CHANGES = np.linspace(0.001, 1, 1000)

ByTask = Mapping[str, Count]
Vector = NDArray[np.float64]
# Why an interval excludes zero though the sides are not said to differ.
Doubt = Literal["correction", "few"]


class Pairing(NamedTuple):
    """Both sides' rates on each task where both are defined."""

    tasks: list[str]
    first: Vector
    second: Vector
    runs: Vector  # behind each side of a task, as their harmonic mean
    unpaired: int  # tasks where only one side's rate is defined


class ServiceDifference(Struct, frozen=True, kw_only=True):
    """The same difference, where the tasks of a service count as one observation."""

    services: int
    interval: tuple[float, float] | None = None
    p: float | None = None
    p_adjusted: float | None = None
    separated: bool = False
    unclear_because: Doubt | None = None


class PairedDifference(Struct, frozen=True, kw_only=True):
    """The second rate less the first, each a mean over the paired tasks."""

    tasks: int
    unpaired_tasks: int
    first: float | None = None
    second: float | None = None
    value: float | None = None
    interval: tuple[float, float] | None = None
    p: float | None = None
    p_adjusted: float | None = None
    separated: bool = False
    detectable: float | None = None  # None where these tasks could reveal no difference at all
    unclear_because: Doubt | None = None
    by_service: ServiceDifference


class _Test(NamedTuple):
    interval: tuple[float, float] | None = None
    p: float | None = None
    p_adjusted: float | None = None
    separated: bool = False
    unclear_because: Doubt | None = None


def pair(*sides: tuple[ByTask, ByTask]) -> Pairing:
    """With several pairs of sides, a task's rates are means over the pairs that have both."""
    found: dict[str, list[tuple[float, float, float]]] = {}
    seen: set[str] = set()
    for first, second in sides:
        a, b = ({t: count for t, count in side.items() if count[1]} for side in (first, second))
        seen.update(a, b)
        for task in a.keys() & b.keys():
            (j, m), (k, n) = a[task], b[task]
            found.setdefault(task, []).append((j / m, k / n, (1 / m + 1 / n) / 2))
    tasks = sorted(found)
    totals = np.array([[*map(sum, zip(*found[t], strict=True))] for t in tasks]).reshape(-1, 3)
    pairs = np.array([len(found[task]) for task in tasks])
    before, after, noise = totals.T / pairs
    return Pairing(tasks, before, after, pairs / noise, len(seen) - len(tasks))


def compare_family(
    pairings: Sequence[Pairing], service_of: Callable[[str], str] = str
) -> list[PairedDifference]:
    """Compare each pair, holding the chance of any false claim in the family to 5%."""
    gaps = [one.second - one.first for one in pairings]
    services = [
        np.unique([service_of(task) for task in one.tasks], return_inverse=True)[1]
        for one in pairings
    ]
    by_task = _test_family(gaps, [np.arange(len(gap)) for gap in gaps])
    by_service = _test_family(gaps, services)
    tested = sum(test.p is not None for test in by_task)
    differences = []
    for n, (one, test) in enumerate(zip(pairings, by_task, strict=True)):
        defined = test.p is not None
        coarse = ServiceDifference(services=len(set(services[n])), **by_service[n]._asdict())
        differences.append(
            PairedDifference(
                tasks=len(one.tasks),
                unpaired_tasks=one.unpaired,
                first=float(one.first.mean()) if defined else None,
                second=float(one.second.mean()) if defined else None,
                value=float(gaps[n].mean()) if defined else None,
                detectable=_detectable(one, ALPHA / tested) if defined else None,
                by_service=coarse,
                **test._asdict(),
            )
        )
    return differences


def sign_flip_p(gaps: Vector) -> float:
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


def _test_family(gaps: Sequence[Vector], clusters: Sequence[NDArray[np.intp]]) -> list[_Test]:
    """`clusters` numbers the unit that each gap belongs to. A unit's gaps change sign together."""
    sums = {n: np.bincount(c, gaps[n]) for n, c in enumerate(clusters) if len(c) and c.max()}
    raw = {n: sign_flip_p(np.asarray(total, float)) for n, total in sums.items()}
    tests = [_Test()] * len(gaps)
    for (n, p), adjusted in zip(raw.items(), holm(list(raw.values())), strict=True):
        mean, units = float(gaps[n].mean()), len(sums[n])
        error = _standard_error(gaps[n])
        if units < len(gaps[n]):
            # The jackknife, which holds where services differ in size (MacKinnon and others, 2023).
            without = (gaps[n].sum() - sums[n]) / (len(gaps[n]) - np.bincount(clusters[n]))
            error = max(error, math.sqrt((units - 1) * float(((without - mean) ** 2).mean())))
        reach = float(stdtrit(units - 1, 1 - ALPHA / 2)) * error
        excludes_zero = abs(mean) > reach
        doubt: Doubt = "correction" if p < ALPHA else "few"
        tests[n] = _Test(
            (max(-1.0, mean - reach), min(1.0, mean + reach)),
            p,
            adjusted,
            excludes_zero and adjusted < ALPHA,
            doubt if excludes_zero and adjusted >= ALPHA else None,
        )
    return tests


def _signed_sums(gaps: Vector) -> Vector:
    sums = np.zeros(1)
    for gap in gaps:
        sums = np.concatenate([sums - gap, sums + gap])
    return sums


def _standard_error(gaps: Vector) -> float:
    """Never below what one wholly different task would give: agreement is not certainty."""
    squares = float(((gaps - gaps.mean()) ** 2).sum())
    return math.sqrt(max(squares, 1.0) / (len(gaps) * (len(gaps) - 1)))


def _detectable(one: Pairing, alpha: float) -> float | None:
    """The least change with the power named, by Connor's (1987) formula for paired rates.

    A change brings spread of its own, since it falls on some runs and not on others.
    """
    gaps, tasks = one.second - one.first, len(one.tasks)
    if 2.0 ** (1 - tasks) >= alpha:
        return None
    seen = min(abs(float(gaps.mean())), 0.5)
    added = np.maximum(_CHANGES * (1 - _CHANGES) - seen * (1 - seen), 0) * (1 / one.runs).mean()
    spread = tasks * _standard_error(gaps) ** 2 + added
    needed = ndtri(1 - alpha / 2) * np.sqrt(spread + _CHANGES**2) + ndtri(POWER) * np.sqrt(spread)
    # A continuity correction: with few runs to a task, the mean gap moves in coarse steps.
    half_step = (1 / one.runs).mean() / (2 * tasks)
    enough = _CHANGES[(_CHANGES - half_step) * math.sqrt(tasks) >= needed]
    return round(float(enough[0]), 3) if len(enough) else None
