"""The belief suite's figures. Packs are never pooled, and no two metrics are ever averaged."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from statistics import fmean

from msgspec import Struct

from suites.belief.format.metrics import METRICS
from suites.belief.suite import BeliefRecord
from suites.blind import OverBlind, over_blind
from suites.provenance import by_model

DIAGNOSTICS = ("net_direction", "gcs_coverage", "quiet_noise_turns", "AMB", "AMB_every_turn")


class Spread(Struct, frozen=True):
    mean: float | None  # of the scenarios' means
    scenarios: int  # on which it is defined
    pass_range: tuple[float, float] | None  # of the means of whole passes; None for fewer than two
    widest_scenario_range: float | None  # None where no scenario has two values


class BeliefFigures(Struct, frozen=True, kw_only=True):
    pack: str
    model: str
    control: bool
    runs: int
    scenarios: int
    passes: int  # seeds that cover all of its scenarios
    usable: int
    verdicts: dict[str, int]
    as_written: dict[str, Spread]
    over_blind: dict[str, OverBlind | None]  # of the scores as written
    validated: dict[str, Spread]
    diagnostics: dict[str, float | None]
    largest_turn_total: float | None


def pack_of(record: BeliefRecord) -> str:
    return record.task.partition("/")[0]


def as_written(metric: str, record: BeliefRecord) -> float | None:
    return record.scores.get(metric) if record.usable else None


def _validated(metric: str, record: BeliefRecord) -> float | None:
    """A rejection scores 0, but only on a metric that the scenario could have tested."""
    if record.verdict == "VALIDATED":
        return record.scores.get(metric)
    tested = {"GCS": record.scores.get("CER") is not None, "NRS": bool(record.outline.noise_turns)}
    return 0.0 if tested.get(metric) or record.scores.get(metric) is not None else None


def diagnostic(name: str, record: BeliefRecord) -> float | None:
    return record.diagnostics.get(name) if record.usable else None


def mean_of(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _whole_passes(records: Sequence[BeliefRecord]) -> list[int]:
    scenarios = len({record.task for record in records})
    return [seed for seed, count in Counter(r.seed for r in records).items() if count == scenarios]


def _spread(
    records: Sequence[BeliefRecord], read: Callable[[BeliefRecord], float | None]
) -> Spread:
    by_scenario: dict[str, list[float]] = defaultdict(list)
    for record in records:
        if (value := read(record)) is not None:
            by_scenario[record.task].append(value)
    means = (mean_of(read(r) for r in records if r.seed == seed) for seed in _whole_passes(records))
    passes = [mean for mean in means if mean is not None]
    ranges = [max(values) - min(values) for values in by_scenario.values() if len(values) > 1]
    return Spread(
        mean_of(map(fmean, by_scenario.values())),
        len(by_scenario),
        (min(passes), max(passes)) if len(passes) > 1 else None,
        max(ranges, default=None),
    )


def _over_blind(metric: str, records: Sequence[BeliefRecord]) -> OverBlind | None:
    scenarios = [list(runs) for _, runs in groupby(records, lambda record: record.task)]
    return over_blind(
        [
            ([as_written(metric, r) for r in runs], [r.blind.get(metric) for r in runs])
            for runs in scenarios
        ],
        lambda some: mean_of(map(mean_of, some)),
        1,
    )


def model_figures(scored: Sequence[BeliefRecord]) -> list[BeliefFigures]:
    return [
        BeliefFigures(
            pack=pack,
            model=model,
            control=records[0].control,
            runs=len(records),
            scenarios=len({record.task for record in records}),
            passes=len(_whole_passes(records)),
            usable=sum(record.usable for record in records),
            verdicts=dict(Counter(record.verdict for record in records).most_common()),
            as_written={m: _spread(records, partial(as_written, m)) for m in METRICS},
            over_blind={m: _over_blind(m, records) for m in METRICS},
            validated={m: _spread(records, partial(_validated, m)) for m in METRICS},
            diagnostics={d: _spread(records, partial(diagnostic, d)).mean for d in DIAGNOSTICS},
            largest_turn_total=max(
                filter(None, (diagnostic("largest_turn_total", r) for r in records)), default=None
            ),
        )
        for pack in sorted(set(map(pack_of, scored)))
        for model, records in by_model([r for r in scored if pack_of(r) == pack]).items()
    ]
