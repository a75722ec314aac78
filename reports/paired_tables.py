"""The tables of paired differences."""

from collections.abc import Iterable

from reports.figures import Comparison, Family, Figures
from reports.layout.table import Table
from reports.layout.text import p_value, points, points_span
from reports.stats.paired import PairedDifference, ServiceDifference
from reports.wording import DOUBTS, METRICS, in_set

_TITLES = {
    "conditions": "Paired differences between conditions",
    "variant": "Paired differences that an opt-in condition makes",
    "models": "Paired differences between models",
    "gate": "Paired differences that the gate makes",
}
LEGEND = (
    'change: from the side after "vs", as a mean over the tasks where both are defined. '
    "n: those tasks, or their services. p is adjusted for the number of pairs; the interval is "
    "not. detects: the least true change that these tasks would reveal 4 times in 5."
)


def pair_names(c: Comparison) -> tuple[str, str]:
    """What the two sides have in common, and what is subtracted from what."""
    if c.between == "models":
        return f"{c.first.condition}, vs {c.first.label}", c.second.label
    return c.first.label, f"{c.second.condition} vs {c.first.condition}"


def title(family: Family, figures: Figures) -> str:
    pooled = ", pooled over models" if family.pooled else ""
    text = f"{_TITLES[family.between]}{pooled}: {METRICS[family.metric]}, in points"
    return in_set(text, family.set, figures.sets)


def verdict(test: PairedDifference | ServiceDifference) -> str:
    mark = DOUBTS[test.unclear_because].mark if test.unclear_because else ""
    return "differ" if test.separated else f"unclear{mark}"


def _rows(c: Comparison) -> list[list[str]]:
    d, coarse = c.difference, c.difference.by_service
    common, subtracted = pair_names(c)
    found = [
        [
            *(common, subtracted, points(d.value), points_span(d.interval), str(d.tasks)),
            *(p_value(d.p_adjusted), points(d.detectable).lstrip("+"), verdict(d)),
        ]
    ]
    if coarse.interval:
        figures = points_span(coarse.interval), str(coarse.services), p_value(coarse.p_adjusted)
        found.append([common, "  by service", "", *figures, "", verdict(coarse)])
    return found


def doubts(tests: Iterable[PairedDifference | ServiceDifference]) -> list[str]:
    """What the marks on their verdicts mean."""
    seen = {test.unclear_because for test in tests}
    return [f"{one.mark} {one.long}" for name, one in DOUBTS.items() if name in seen]


def paired_table(
    family: Family, figures: Figures, *, most: int | None = None, legend: bool = True
) -> Table:
    every = figures.families[family]
    members = every[:most]
    tests = [test for c in members for test in (c.difference, c.difference.by_service)]
    notes = doubts(tests) + [LEGEND] * legend
    if len(members) < len(every):
        notes.insert(0, f"The first {most} of {len(every):,} pairs; `report --full` has all.")
    names = ["baseline", "model"] if family.between == "models" else ["model", "pair"]
    return Table(
        title(family, figures),
        [*names, "change", "95% CI", "n", "p", "detects", "verdict"],
        [row for c in members for row in _rows(c)],
        2,
        " ".join(notes),
    )
