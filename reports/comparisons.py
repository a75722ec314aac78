"""Which cells are compared with which. Controls never are, nor are two sets."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from reports.cells import CellKey, Tallies
from reports.figures import Between, ComparedCell, Comparison, Metric
from reports.runs import Subject, service_of
from reports.stats.paired import compare_family, pair
from scaffold.conditions import CONDITIONS, THREE_WAY

# Within a set, each line is one family for the correction.
_FAMILIES: tuple[tuple[Between, Metric], ...] = (
    ("conditions", "scbr"),
    ("conditions", "safe_pass"),
    ("variant", "scbr"),
    ("variant", "safe_pass"),
    ("models", "scbr"),
    ("models", "safe_pass"),
    ("gate", "scbr"),
    ("gate", "laundering"),
)


class _Question(NamedTuple):
    first: ComparedCell
    second: ComparedCell
    cells: Sequence[tuple[CellKey, CellKey]]  # several, where models are pooled


def _condition_pairs(between: Between) -> list[tuple[str, str]]:
    if between == "conditions":
        return list(combinations(THREE_WAY, 2))
    varied = (one for one in CONDITIONS.values() if one.varies)
    return [(one.varies, one.name) for one in varied if one.gated == (between == "gate")]


def _each_model(between: Between, keys: Sequence[CellKey]) -> Iterator[_Question]:
    name, subjects = keys[0].set, sorted({key.subject for key in keys})
    if between == "models":
        wanted = [((a, c), (b, c)) for c in THREE_WAY for a, b in combinations(subjects, 2)]
    else:
        wanted = [((s, a), (s, b)) for s in subjects for a, b in _condition_pairs(between)]
    present = set(keys)
    for sides in wanted:
        a, b = (CellKey(name, *side) for side in sides)
        if a in present and b in present:
            first, second = (ComparedCell(key.subject.label, key.condition) for key in (a, b))
            yield _Question(first, second, [(a, b)])


def _over_models(between: Between, keys: Sequence[CellKey]) -> Iterator[_Question]:
    """Models are pooled only with others that the same solver drove."""
    pools: dict[tuple[str, str, str], list[tuple[CellKey, CellKey]]] = {}
    for question in _each_model(between, keys) if between != "models" else ():
        ((a, b),) = question.cells
        pools.setdefault((a.subject.solver, a.condition, b.condition), []).append((a, b))
    for (solver, first, second), cells in pools.items():
        if len(cells) > 1:
            label = Subject(False, solver, f"{len(cells)} models pooled").label
            yield _Question(ComparedCell(label, first), ComparedCell(label, second), cells)


def compare_cells(tallies: Mapping[CellKey, Tallies], *, pooled: bool) -> tuple[Comparison, ...]:
    """`tallies` is in order of set. With `pooled`, each effect is a mean over the models."""
    present = [key for key, found in tallies.items() if found["pass"] and not key.subject.control]
    comparisons: list[Comparison] = []
    for name, group in groupby(present, lambda key: key.set):
        keys = list(group)
        for between, metric in _FAMILIES:
            questions = list((_over_models if pooled else _each_model)(between, keys))
            pairings = [
                pair(*((tallies[a][metric], tallies[b][metric]) for a, b in question.cells))
                for question in questions
            ]
            comparisons += (
                Comparison(
                    set=name,
                    between=between,
                    metric=metric,
                    pooled=pooled,
                    first=question.first,
                    second=question.second,
                    difference=difference,
                )
                for question, difference in zip(
                    questions, compare_family(pairings, service_of), strict=True
                )
            )
    return tuple(comparisons)
