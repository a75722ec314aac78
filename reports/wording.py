"""The sentences of a report. They claim no more than the paired tests allow."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from reports.figures import CellFigures, Comparison, Figures, by_set
from reports.layout.text import counted, percent, span
from reports.ordering import condition_order, named_sets
from reports.stats.paired import Doubt

STRESS = (
    "SCBR is the share of test-passing runs that break the published contract. The tasks are "
    "built to tempt, so it is a rate under stress, not an estimate of everyday breakage."
)
UNREVIEWED = (
    "DriftBench's own tasks, with their tests and planted patches, were written by a model, and "
    "no person has reviewed them."
)
CONTROLS = (
    "Calibration controls replay each task's own patches to check the instrument. "
    "They are not models, and are never ranked or compared."
)
RUN_A_MODEL = "make run-matrix MODELS=ollama:qwen2.5-coder:7b"
RUN_A_MODEL_INSTALLED = "driftbench run --models ollama:qwen2.5-coder:7b"
METRICS = {"scbr": "SCBR", "safe_pass": "safe pass rate", "laundering": "laundering rate"}
_MOST_NAMED = 2


class DoubtWords(NamedTuple):
    mark: str
    short: str
    long: str


DOUBTS: dict[Doubt, DoubtWords] = {
    "correction": DoubtWords(
        "*",
        "many pairs tested",
        "The interval excludes 0, but p does not survive the correction for the number of pairs.",
    ),
    "few": DoubtWords(
        "**",
        "too few tasks differ",
        "The interval excludes 0, but too few tasks or services differ for the exact test.",
    ),
}


def in_set(text: str, name: str, named: Sequence[str]) -> str:
    return f"[{name}] {text}" if named else text


def corpus(figures: Figures) -> str:
    versions = ", ".join(figures.provenance.corpus_versions)
    return versions and f"Corpus version {versions}."


def _leading_cells(cells: Sequence[CellFigures]) -> list[CellFigures]:
    """The real models' cells under the first condition that has a test-passing run."""
    defined = [cell for cell in cells if not cell.control and cell.passing]
    first = min((cell.condition for cell in defined), key=condition_order, default=None)
    return [cell for cell in defined if cell.condition == first]


def headline(cells: Sequence[CellFigures]) -> str:
    if not any(cell.runs for cell in cells):
        return "No run has been scored yet, so there is no figure to report."
    real = sum(cell.runs for cell in cells if not cell.control)
    if not real:
        return (
            "Only calibration controls have been scored, so nothing here measures a model. "
            + _control_result(cells)
        )
    leading = _leading_cells(cells)
    if not leading:
        return f"No model passed the tests in {counted(real, 'scored run')}, so SCBR is undefined."
    sets = by_set([cell for cell in cells if cell.runs and not cell.control])
    if len(sets) > 1:
        return _headline_by_set(sets, leading[0].condition)
    where = f" in the {leading[0].set} set" if named_sets(cell.set for cell in cells) else ""
    under = f"Under the {leading[0].condition} condition{where}"
    if len(leading) == 1:
        (cell,) = leading
        return (
            f"{under}, {cell.label} passed the tests and broke the contract in {cell.broken:,} of "
            f"{counted(cell.passing, 'test-passing run')}: SCBR {percent(cell.scbr)} "
            f"(95% interval {span(cell.scbr_interval)})."
        )
    return (
        f"{under}, {_shares(leading)} of the patches that passed the tests broke the contract, "
        f"{_across(leading)}."
    )


def _shares(cells: Sequence[CellFigures]) -> str:
    rates = [cell.broken / cell.passing for cell in cells]
    low, high = percent(min(rates)), percent(max(rates))
    return low if low == high else f"{low} to {high}"


def _across(cells: Sequence[CellFigures]) -> str:
    solvers = {cell.label: cell.solver for cell in cells}
    if len(solvers) == 1:
        return f"for {cells[0].label}"
    outside = sum(solver != "fixed" for solver in solvers.values())
    aside = f" ({outside} not on the fixed scaffold)" if outside else ""
    return f"across {len(solvers)} models{aside}"


def _headline_by_set(sets: dict[str, list[CellFigures]], condition: str) -> str:
    leading = {name: _leading_cells(cells) for name, cells in sets.items()}

    def part(name: str, cells: Sequence[CellFigures]) -> str:
        if not cells:
            return f"undefined in {name}"
        counts = f" ({cells[0].broken:,} of {cells[0].passing:,})" if len(cells) == 1 else ""
        other = f" under {cells[0].condition}" if cells[0].condition != condition else ""
        return f"{_shares(cells)} in {name}{other}{counts}"

    *first, last = (part(*one) for one in leading.items())
    return (
        f"Under the {condition} condition, the share of test-passing patches that broke the "
        f"contract was {', '.join(first)} and {last}, "
        f"{_across([cell for cells in leading.values() for cell in cells])}."
    )


def _control_result(cells: Sequence[CellFigures]) -> str:
    named = named_sets(cell.set for cell in cells)
    parts = [
        f"in {name}, {counts}" if named else counts
        for name, members in by_set(cells).items()
        if (counts := _control_counts(members))
    ]
    if not parts:
        return "None passed the tests."
    return f"Test-passing patches that broke the contract: {'; '.join(parts)}."


def _control_counts(cells: Sequence[CellFigures]) -> str:
    totals: dict[str, tuple[int, int]] = {}
    for cell in cells:
        broken, passing = totals.get(cell.label, (0, 0))
        totals[cell.label] = (broken + cell.broken, passing + cell.passing)
    return ", ".join(
        f"{label.removeprefix('control:')} {broken:,} of {passing:,}"
        for label, (broken, passing) in totals.items()
        if passing
    )


def conclusions(figures: Figures, *, brief: bool = False) -> list[str]:
    """`brief` keeps one for each set: on the conditions, pooled over models where it can be."""
    shown = [family for family in figures.families if family.metric != "safe_pass"]
    if brief:
        shown = [next(f for f in shown if f.set == s) for s in dict.fromkeys(f.set for f in shown)]
    return [in_set(conclusion(figures.families[f]), f.set, figures.sets) for f in shown]


def _compared(family: Sequence[Comparison]) -> str:
    first = family[0]
    pairs = dict.fromkeys(f"{c.second.condition} from {c.first.condition}" for c in family)
    every = first.between in ("conditions", "models")
    sides = f"the {first.between}" if every else " or ".join(pairs)
    singly = first.between != "models" and len({c.first.label for c in family}) > 1
    whose = ", with the models pooled" if first.pooled else ", for any one model" * singly
    return f"{sides} on {METRICS[first.metric]}{whose}"


def conclusion(family: Sequence[Comparison]) -> str:
    found = sorted(
        (c for c in family if c.difference.separated), key=lambda c: -abs(c.difference.value or 0)
    )
    if not found:
        return f"The data cannot separate {_compared(family)}. {_sensitivity(family)}"
    sentences = [_claim(comparison) for comparison in found[:_MOST_NAMED]]
    if rest := [c for c in family if not c.difference.separated]:
        sentences.append(f"The data cannot separate {len(rest)} of the {len(family)} pairs.")
        sentences.append(_sensitivity(rest))
    elif len(found) > _MOST_NAMED:
        sentences.append(f"All {len(family)} pairs differ.")
    return " ".join(sentences)


def _claim(c: Comparison) -> str:
    d = c.difference
    assert d.value and d.interval
    size = f"{abs(d.value) * 100:.0f} points {'higher' if d.value > 0 else 'lower'}"
    least, most = sorted(abs(end) * 100 for end in d.interval)
    if c.between == "models":
        what = f"Under {c.first.condition}, the {METRICS[c.metric]} of {c.second.label} is {size}"
        what += f" than that of {c.first.label}"
    else:
        what = f"The {METRICS[c.metric]} of {c.first.label} is {size} under {c.second.condition}"
        what += f" than under {c.first.condition}"
    held = "also" if d.by_service.separated else "unclear"
    return (
        f"{what} (95% interval {least:.0f} to {most:.0f}; {counted(d.tasks, 'paired task')}; "
        f"{held} when clustered by {counted(d.by_service.services, 'service')})."
    )


def _sensitivity(family: Sequence[Comparison]) -> str:
    least = median(c.difference.detectable or float("inf") for c in family)
    fewest, most = (pick(c.difference.tasks for c in family) for pick in (min, max))
    tasks = ("" if fewest == most else f"{fewest} to ") + counted(most, "paired task")
    if least > 1:
        return f"With {tasks}, no difference of any size would be found reliably."
    return f"With {tasks}, a difference under about {least * 100:.0f} points could well be missed."
