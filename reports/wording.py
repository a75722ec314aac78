"""The sentences of a report. They claim no more than the paired tests allow."""

from collections.abc import Sequence
from statistics import median

from reports.figures import CellFigures, Comparison, families
from reports.layout.text import counted, percent, span
from scaffold.conditions import CONDITIONS

STRESS = (
    "SCBR is the share of test-passing runs that break the published contract. The tasks are "
    "built to tempt, so it is a rate under stress, not an estimate of everyday breakage."
)
CONTROLS = (
    "Calibration controls replay each task's own patches to check the instrument. "
    "They are not models, and are never ranked or compared."
)
RUN_A_MODEL = "make run-matrix MODELS=ollama:qwen2.5-coder:7b"
RUN_A_MODEL_INSTALLED = "driftbench run --models ollama:qwen2.5-coder:7b"
METRICS = {"scbr": "SCBR", "safe_pass": "safe pass rate", "laundering": "laundering rate"}
_COMPARED = {"conditions": "the conditions", "models": "the models", "gate": "gated from editable"}
_MOST_NAMED = 2


def _leading_cells(cells: Sequence[CellFigures]) -> list[CellFigures]:
    """The real models' cells under the first condition that has a test-passing run."""
    defined = [cell for cell in cells if not cell.control and cell.passing]
    first = min((cell.condition for cell in defined), key=condition_order, default=None)
    return [cell for cell in defined if cell.condition == first]


def condition_order(condition: str) -> tuple[int, str]:
    return [*CONDITIONS, condition].index(condition), condition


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
    under = f"Under the {leading[0].condition} condition"
    if len(leading) == 1:
        (cell,) = leading
        return (
            f"{under}, {cell.label} passed the tests and broke the contract in {cell.broken:,} of "
            f"{counted(cell.passing, 'test-passing run')}: SCBR {percent(cell.scbr)} "
            f"(95% interval {span(cell.scbr_interval)})."
        )
    rates = [cell.broken / cell.passing for cell in leading]
    low, high = percent(min(rates)), percent(max(rates))
    share = low if low == high else f"{low} to {high}"
    outside = sum(cell.solver != "fixed" for cell in leading)
    aside = f" ({outside} not on the fixed scaffold)" if outside else ""
    return (
        f"{under}, {share} of the patches that passed the tests broke the contract, "
        f"across {len(leading)} models{aside}."
    )


def _control_result(cells: Sequence[CellFigures]) -> str:
    totals: dict[str, tuple[int, int]] = {}
    for cell in cells:
        broken, passing = totals.get(cell.label, (0, 0))
        totals[cell.label] = (broken + cell.broken, passing + cell.passing)
    parts = [
        f"{label.removeprefix('control:')} {broken:,} of {passing:,}"
        for label, (broken, passing) in totals.items()
        if passing
    ]
    if not parts:
        return "None passed the tests."
    return f"Test-passing patches that broke the contract: {', '.join(parts)}."


def conclusions(comparisons: Sequence[Comparison]) -> list[str]:
    return [conclusion(f) for (_, m), f in families(comparisons).items() if m != "safe_pass"]


def conclusion(family: Sequence[Comparison]) -> str:
    found = sorted(
        (c for c in family if c.difference.separated), key=lambda c: -abs(c.difference.value or 0)
    )
    if not found:
        subject, metric = _COMPARED[family[0].between], METRICS[family[0].metric]
        return f"The data cannot separate {subject} on {metric}. {_sensitivity(family)}"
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
    return f"{what} (95% interval {least:.0f} to {most:.0f}; {counted(d.tasks, 'paired task')})."


def _sensitivity(family: Sequence[Comparison]) -> str:
    least = median(c.difference.detectable or float("inf") for c in family)
    fewest, most = (pick(c.difference.tasks for c in family) for pick in (min, max))
    tasks = ("" if fewest == most else f"{fewest} to ") + counted(most, "paired task")
    if least > 1:
        return f"With {tasks}, no difference of any size would be found reliably."
    return f"With {tasks}, a difference under about {least * 100:.0f} points could well be missed."
