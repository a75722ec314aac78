"""Which cells are compared with which. Controls never are."""

from collections.abc import Mapping
from itertools import combinations

from reports.cells import Tallies
from reports.figures import Between, ComparedCell, Comparison, Metric
from reports.runs import Subject
from reports.stats.paired import compare_family
from scaffold.conditions import GATED, THREE_WAY

Key = tuple[Subject, str]
# Each line is one family for the correction.
_FAMILIES: tuple[tuple[Between, Metric], ...] = (
    ("conditions", "scbr"),
    ("conditions", "safe_pass"),
    ("models", "scbr"),
    ("models", "safe_pass"),
    ("gate", "scbr"),
    ("gate", "laundering"),
)


def compare_cells(tallies: Mapping[Key, Tallies]) -> tuple[Comparison, ...]:
    present = {key for key, counts in tallies.items() if counts["pass"] and not key[0].control}
    subjects = sorted({subject for subject, _ in present})
    wanted: dict[Between, list[tuple[Key, Key]]] = {
        "conditions": [((s, a), (s, b)) for s in subjects for a, b in combinations(THREE_WAY, 2)],
        "models": [((a, c), (b, c)) for c in THREE_WAY for a, b in combinations(subjects, 2)],
        "gate": [((s, GATED.varies), (s, GATED.name)) for s in subjects],
    }
    comparisons: list[Comparison] = []
    for between, metric in _FAMILIES:
        pairs = [pair for pair in wanted[between] if present.issuperset(pair)]
        differences = compare_family([(tallies[a][metric], tallies[b][metric]) for a, b in pairs])
        comparisons += (
            Comparison(
                between=between,
                metric=metric,
                first=ComparedCell(a[0].label, a[1]),
                second=ComparedCell(b[0].label, b[1]),
                difference=difference,
            )
            for (a, b), difference in zip(pairs, differences, strict=True)
        )
    return tuple(comparisons)
