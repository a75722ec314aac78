"""A model's score against that of a control which reads nothing, on the same tasks."""

import math
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import TypeVar

from msgspec import Struct
from scipy.special import stdtrit

from reports.layout.text import UNDEFINED
from reports.stats.rates import ALPHA

T = TypeVar("T")
_MOST_GROUPS = 30  # beyond this, tasks are left out in groups, so that cost stays linear
NOTE = "With a 95% interval over the tasks. One that spans 0 does not show any reading."


class OverBlind(Struct, frozen=True):
    blind: float
    difference: float
    interval: tuple[float, float] | None  # None with one task
    tasks: int


def over_blind(
    tasks: Sequence[tuple[Sequence[T], Sequence[T]]],
    score: Callable[[Sequence[Sequence[T]]], float | None],
    top: float,
) -> OverBlind | None:
    """Each task gives the model's runs and the control's. `score` runs from 0 to `top`.

    The interval is the jackknife's, and never narrower than one wholly different task would give.
    """
    defined = [task for task in tasks if all(score([side]) is not None for side in task)]
    if not defined:
        return None

    def gap(some: Sequence[tuple[Sequence[T], Sequence[T]]]) -> float:
        model, control = (score(side) or 0.0 for side in zip(*some, strict=True))
        return model - control

    blind, difference = score([control for _, control in defined]) or 0.0, gap(defined)
    groups = min(len(defined), _MOST_GROUPS)
    if groups < 2:
        return OverBlind(blind, difference, None, 1)
    without = [gap([t for n, t in enumerate(defined) if n % groups != g]) for g in range(groups)]
    middle = fmean(without)
    error = math.sqrt((groups - 1) * fmean((one - middle) ** 2 for one in without))
    reach = float(stdtrit(groups - 1, 1 - ALPHA / 2)) * max(error, top / len(defined))
    interval = max(-blind, difference - reach), min(top - blind, difference + reach)
    return OverBlind(blind, difference, interval, len(defined))


def blind_fields(found: OverBlind | None, places: int) -> tuple[str, ...]:
    """For the columns score, blind, difference and interval."""

    def signed(value: float) -> str:
        return f"{value:+z.{places}f}"

    if not found:
        return (UNDEFINED,) * 4
    scores = (f"{value:z.{places}f}" for value in (found.blind + found.difference, found.blind))
    interval = " to ".join(map(signed, found.interval)) if found.interval else UNDEFINED
    return *scores, signed(found.difference), interval
