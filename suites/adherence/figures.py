"""A model's failure-mode profile and scores, pooled over its runs."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from suites.adherence.grading import Grade
from suites.adherence.rules import WEIGHTS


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


def _dimension(name: str, grades: Sequence[Grade]) -> Dimension:
    failures = sum(grade.failures.get(name, 0) for grade in grades)
    chances = sum(grade.chances.get(name, 0) for grade in grades)
    if not any(name in grade.tested for grade in grades):
        return Dimension(None, 0, 0)
    return Dimension(100 * (1 - failures / chances) if chances else 0.0, failures, chances)


def model_figures(model: str, grades: Sequence[Grade]) -> AdherenceFigures:
    dimensions = {name: _dimension(name, grades) for name in WEIGHTS}
    scored = [(WEIGHTS[name], d.score) for name, d in dimensions.items() if d.score is not None]
    rules = Counter(row.rule for grade in grades for row in grade.deviations)
    return AdherenceFigures(
        model=model,
        replies=len(grades),
        profile=dict(sorted(rules.items(), key=lambda item: (-item[1], item[0]))),
        dimensions=dimensions,
        overall=sum(w * score for w, score in scored) / (sum(w for w, _ in scored) or 1),
        rescue_free=sum(
            all(row.dimension and row.rule != "unparseable" for row in grade.deviations)
            for grade in grades
        ),
        right_codes=sum(grade.right_codes for grade in grades),
        answerable_codes=sum(grade.answerable_codes for grade in grades),
    )
