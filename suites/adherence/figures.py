"""A model's failure-mode profile and scores, pooled over its runs."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, groupby

from msgspec import Struct

from suites.adherence.grading import Grade
from suites.adherence.rules import WEIGHTS
from suites.adherence.suite import AdherenceRecord
from suites.blind import OverBlind, over_blind


class Dimension(Struct, frozen=True):
    score: float | None  # None where no task tested it; 0 where it was tested and never answered
    failures: int
    denominator: int


class AdherenceFigures(Struct, frozen=True, kw_only=True):
    model: str
    replies: int
    profile: dict[str, int]  # by rule, commonest first
    dimensions: dict[str, Dimension]
    overall: float
    rescue_free: int  # replies that parsed as they were
    right_codes: int
    answerable_codes: int
    accuracy: float | None  # right codes in 100 answerable ones
    over_blind: dict[str, OverBlind | None] = {}  # by score


def _dimension(name: str, grades: Sequence[Grade]) -> Dimension:
    failures = sum(grade.failures.get(name, 0) for grade in grades)
    chances = sum(grade.chances.get(name, 0) for grade in grades)
    if not any(name in grade.tested for grade in grades):
        return Dimension(None, 0, 0)
    return Dimension(100 * (1 - failures / chances) if chances else 0.0, failures, chances)


def _dimension_score(name: str, grades: Sequence[Grade]) -> float | None:
    return _dimension(name, grades).score


def _overall(grades: Sequence[Grade]) -> float:
    scores = ((weight, _dimension_score(name, grades)) for name, weight in WEIGHTS.items())
    scored = [(weight, score) for weight, score in scores if score is not None]
    return sum(w * score for w, score in scored) / (sum(w for w, _ in scored) or 1)


def _accuracy(grades: Sequence[Grade]) -> float | None:
    answerable = sum(grade.answerable_codes for grade in grades)
    return 100 * sum(grade.right_codes for grade in grades) / answerable if answerable else None


Scoring = Callable[[Sequence[Grade]], float | None]
_SCORES: dict[str, Scoring] = {
    "overall": _overall,
    "accuracy": _accuracy,
    **{name: partial(_dimension_score, name) for name in WEIGHTS},
}


def _pooled(score: Scoring, documents: Sequence[Sequence[Grade]]) -> float | None:
    return score(list(chain.from_iterable(documents)))


def against_blind(records: Sequence[AdherenceRecord]) -> dict[str, OverBlind | None]:
    """`records` are one model's, in order of document."""
    documents = [
        ([r.grade for r in runs], [r.blind for r in runs if r.blind])
        for _, group in groupby((r for r in records if r.blind), lambda r: r.task)
        if (runs := list(group))
    ]
    return {name: over_blind(documents, partial(_pooled, f), 100) for name, f in _SCORES.items()}


def model_figures(model: str, grades: Sequence[Grade]) -> AdherenceFigures:
    rules = Counter(row.rule for grade in grades for row in grade.deviations)
    return AdherenceFigures(
        model=model,
        replies=len(grades),
        profile=dict(sorted(rules.items(), key=lambda item: (-item[1], item[0]))),
        dimensions={name: _dimension(name, grades) for name in WEIGHTS},
        overall=_overall(grades),
        rescue_free=sum(
            all(row.dimension and row.rule != "unparseable" for row in grade.deviations)
            for grade in grades
        ),
        right_codes=sum(grade.right_codes for grade in grades),
        answerable_codes=sum(grade.answerable_codes for grade in grades),
        accuracy=_accuracy(grades),
    )
