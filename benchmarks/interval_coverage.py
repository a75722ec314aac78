"""Simulates tasks of unequal difficulty, to see whether intervals and tests keep their word.

Run with `python -m benchmarks.interval_coverage`. Exits 1 if a target is missed.
"""

import sys
from itertools import product
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reports.stats.paired import PairedDifference, compare_family, pair
from reports.stats.rates import ALPHA, Count, clustered_rate

RATES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
TASKS = (10, 20, 40)
SEEDS = (1, 3, 5, 10)
CORRELATIONS = (0.1, 0.3, 0.6, 0.9)  # between two seeds of one task
LEAST_COVERAGE, MOST_WIDTH, MOST_FALSE_POSITIVES = 0.93, 1.3, 0.065


class World(NamedTuple):
    rate: float
    tasks: int
    seeds: int
    correlation: float

    def generator(self) -> np.random.Generator:
        return np.random.default_rng([round(part * 100) for part in self])

    def risks(self, rng: np.random.Generator) -> NDArray[np.float64]:
        spread = 1 / self.correlation - 1
        return rng.beta(self.rate * spread, (1 - self.rate) * spread, self.tasks)

    def runs(self, rng: np.random.Generator, risks: NDArray[np.float64]) -> list[Count]:
        """Tasks also differ in how often they are solved, so clusters are uneven or empty."""
        passing = rng.binomial(self.seeds, rng.beta(3, 1, self.tasks))
        return list(zip(rng.binomial(passing, risks).tolist(), passing.tolist(), strict=True))


def coverage(world: World, trials: int) -> float:
    rng = world.generator()
    found = (clustered_rate(world.runs(rng, world.risks(rng))).interval for _ in range(trials))
    return fmean(low <= world.rate <= high for low, high in filter(None, found))


def width_over_bootstrap(world: World, trials: int) -> float:
    """The mean width, over that of a percentile bootstrap that resamples whole tasks."""
    rng = world.generator()
    ours = theirs = 0.0
    for _ in range(trials):
        counts = [count for count in world.runs(rng, world.risks(rng)) if count[1]]
        interval = clustered_rate(counts).interval
        assert interval
        sums = np.array(counts)[rng.integers(len(counts), size=(1000, len(counts)))].sum(axis=1)
        ours += interval[1] - interval[0]
        theirs += float(np.ptp(np.quantile(sums[:, 0] / sums[:, 1], [ALPHA / 2, 1 - ALPHA / 2])))
    return ours / theirs


def differences(world: World, trials: int, effect: float = 0.0) -> list[PairedDifference]:
    """Two sides on the same tasks; the second's true rate is higher by `effect`."""
    rng = world.generator()
    found = []
    for _ in range(trials):
        risks = world.risks(rng)
        raised = risks + (1 - risks) * effect / (1 - world.rate)
        first, second = (
            {str(n): count for n, count in enumerate(world.runs(rng, side))}
            for side in (risks, raised)
        )
        found += compare_family([pair((first, second))])
    return found


def false_positives(world: World, trials: int) -> tuple[float, float]:
    """With no true difference: how often p < 0.05, and how often a report says "differ"."""
    found = differences(world, trials)
    return fmean((d.p or 1) < ALPHA for d in found), fmean(d.separated for d in found)


def power_at_detectable(world: World, trials: int) -> tuple[float, float]:
    """The difference that a report calls detectable, and how often that much is then found."""
    effect = float(np.median([d.detectable or 1 for d in differences(world, trials)]))
    return effect, fmean(d.separated for d in differences(world, trials, effect))


def main() -> int:
    worlds = [World(*parts) for parts in product(RATES, TASKS, SEEDS, CORRELATIONS)]
    covered = {world: coverage(world, 4000) for world in worlds}
    worst = min(covered, key=covered.__getitem__)
    print(f"coverage in {len(worlds)} settings: mean {fmean(covered.values()):.1%}, ", end="")
    print(f"least {covered[worst]:.1%} at {worst}")

    widths = [width_over_bootstrap(w, 300) for w in worlds if (w.rate, w.tasks) == (0.3, 40)]
    print(f"width over a cluster bootstrap's at 30%, 40 tasks: {min(widths):.2f}-{max(widths):.2f}")

    nulls = [w for w in worlds if w.rate in (0.1, 0.3, 0.5) and w.seeds in (3, 5)]
    wrong = {world: false_positives(world, 2000) for world in nulls if world.correlation < 0.9}
    for tasks in TASKS:
        tests, claims = zip(*(v for w, v in wrong.items() if w.tasks == tasks), strict=True)
        print(
            f"false positives, {tasks} tasks: p < 0.05 in {min(tests):.1%}-{max(tests):.1%}, ",
            end="",
        )
        print(f'"differ" in {min(claims):.1%}-{max(claims):.1%}')
    for tasks in TASKS:
        effect, power = power_at_detectable(World(0.3, tasks, 5, 0.3), 1000)
        print(
            f"{tasks} tasks, 5 seeds: {effect:.0%} is called detectable, and found in {power:.0%}"
        )
    return int(
        covered[worst] < LEAST_COVERAGE
        or max(widths) > MOST_WIDTH
        or max(test for test, _ in wrong.values()) > MOST_FALSE_POSITIVES
    )


if __name__ == "__main__":
    sys.exit(main())
