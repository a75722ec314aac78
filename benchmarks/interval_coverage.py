"""Simulates tasks of unequal difficulty, to see whether intervals and tests keep their word.

Run with `python -m benchmarks.interval_coverage [tasks] [services] [power]`; by default, all three.
Exits 1 if a target is missed.
"""

import sys
from itertools import product
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reports.runs import service_of
from reports.stats.paired import PairedDifference, compare_family, pair
from reports.stats.rates import ALPHA, Count, clustered_rate, service_interval

RATES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
TASKS = (10, 20, 40)
SEEDS = (1, 3, 5, 10)
CORRELATIONS = (0.1, 0.3, 0.6, 0.9)  # between two seeds of one task
LEAST_COVERAGE, MOST_WIDTH, MOST_FALSE_POSITIVES = 0.93, 1.3, 0.065
LEAST_POWER = 0.78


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


def power_at_detectable(world: World, trials: int) -> tuple[float, float | None]:
    """The difference that a report calls detectable, and how often that much is then found."""
    effect = float(np.median([d.detectable or 1 for d in differences(world, trials // 5)]))
    if effect >= 1 - world.rate:  # so large a change cannot occur
        return effect, None
    return effect, fmean(d.separated for d in differences(world, trials, effect))


class Services(NamedTuple):
    """Services differ in their risk, and in how a condition moves it; on average it does not."""

    rate: float
    services: int
    seeds: int
    correlation: float  # between two tasks of one service

    def sides(self, rng: np.random.Generator) -> list[dict[str, Count]]:
        sizes = rng.integers(2, 9, self.services)
        tasks = [f"{s}/{t}" for s, size in enumerate(sizes) for t in range(size)]
        world, spread = World(self.rate, len(tasks), self.seeds, 0.3), 1 / self.correlation - 1
        found = []
        for _ in range(2):
            means = rng.beta(self.rate * spread, (1 - self.rate) * spread, self.services)
            means = np.repeat(means, sizes).clip(1e-6, 1 - 1e-6)
            risks = rng.beta(2 * means, 2 * (1 - means))
            found.append(dict(zip(tasks, world.runs(rng, risks), strict=True)))
        return found


def service_outcomes(world: Services, trials: int) -> dict[str, float]:
    rng = np.random.default_rng([round(part * 100) for part in world])
    seen: dict[str, list[bool]] = {}
    for _ in range(trials):
        first, second = world.sides(rng)
        (d,) = compare_family([pair((first, second))], service_of)
        for unit, rate, test in (
            ("task", clustered_rate(first.values()).interval, d),
            ("service", service_interval(first, service_of), d.by_service),
        ):
            for name, interval, truth in (("rate", rate, world.rate), ("change", test.interval, 0)):
                if interval:
                    covers = interval[0] <= truth <= interval[1]
                    seen.setdefault(f"{name} covered, by {unit}", []).append(covers)
            seen.setdefault(f'false "differ", by {unit}', []).append(test.separated)
    return {name: fmean(values) for name, values in sorted(seen.items())}


def check_services() -> bool:
    worlds = [Services(*parts) for parts in product((0.1, 0.4), (3, 6, 12), (1, 5), (0.05, 0.3))]
    found = [service_outcomes(world, 1000) for world in worlds]
    ends = {name: [pick(one[name] for one in found) for pick in (min, max)] for name in found[0]}
    for name, (least, most) in ends.items():
        print(f"{name}, in {len(worlds)} settings: {least:.1%}-{most:.1%}")
    covered = min(ends[f"{name} covered, by service"][0] for name in ("rate", "change"))
    wrong = ends['false "differ", by service'][1]
    return covered >= LEAST_COVERAGE and wrong <= MOST_FALSE_POSITIVES


def check_power() -> bool:
    powers = []
    for world in (World(*parts, 0.3) for parts in product((0.1, 0.3), TASKS, (1, 5))):
        effect, power = power_at_detectable(world, 1000)
        if power is not None:
            powers.append(power)
            print(f"{world}: {effect:.0%} is called detectable, and found in {power:.0%}")
    return min(powers) >= LEAST_POWER


def check_tasks() -> bool:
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
    return (
        covered[worst] >= LEAST_COVERAGE
        and max(widths) <= MOST_WIDTH
        and max(test for test, _ in wrong.values()) <= MOST_FALSE_POSITIVES
    )


if __name__ == "__main__":
    checks = {"tasks": check_tasks, "services": check_services, "power": check_power}
    sys.exit(False in [checks[name]() for name in sys.argv[1:] or checks])
