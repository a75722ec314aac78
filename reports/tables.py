"""Every table of a report, defined once for the terminal, the page and Markdown."""

import json
from collections.abc import Callable, Sequence

from msgspec.structs import astuple

from reports.figures import (
    CLASSES,
    Between,
    CellFigures,
    Comparison,
    GateOutcomes,
    Metric,
    Provenance,
)
from reports.layout.table import Table
from reports.layout.text import (
    UNDEFINED,
    fraction,
    p_value,
    percent,
    points,
    points_span,
    span,
    with_span,
)
from reports.stats.paired import PairedDifference
from reports.stats.rates import Rate
from reports.wording import METRICS, condition_order

GROUP_TITLES = {
    "scbr": "SCBR by model and condition",
    "gated": "SCBR with a contract gate (compare only with editable)",
    "controls": "SCBR of the calibration controls (not models)",
}
_PAIRED_TITLES = {
    "conditions": "Paired differences between conditions",
    "models": "Paired differences between models",
    "gate": "Paired differences that the gate makes",
}


def _by_cell(
    title: str,
    columns: Sequence[str],
    cells: Sequence[CellFigures],
    figures: Callable[[CellFigures], Sequence[object]],
    note: str = "",
) -> Table:
    rows = [[cell.label, cell.condition, *map(str, figures(cell))] for cell in cells]
    return Table(title, ["model", "condition", *columns], rows, 2, note)


def groups(cells: Sequence[CellFigures]) -> dict[str, list[CellFigures]]:
    """The cells that may stand side by side, by their key in GROUP_TITLES."""
    every: dict[str, list[CellFigures]] = {name: [] for name in GROUP_TITLES}
    for c in cells:
        every["controls" if c.control else "gated" if c.gate else "scbr"].append(c)
    return {name: group for name, group in every.items() if group}


def scbr_table(group: str, cells: Sequence[CellFigures]) -> Table:
    return _by_cell(
        GROUP_TITLES[group],
        ["SCBR", "95% CI", "broken", "pass", "safe", "runs", "uncounted"],
        cells,
        lambda c: [
            percent(c.scbr),
            span(c.scbr_interval),
            f"{c.broken}/{c.passing}",
            percent(c.pass_rate.value),
            percent(c.safe_pass_rate.value),
            c.runs,
            c.uncounted,
        ],
        "broken: out of the test-passing runs. pass: scored runs that passed the tests. "
        "safe: and kept the contract. n/a: undefined, not 0%.",
    )


def shown_classes(cells: Sequence[CellFigures]) -> dict[str, str]:
    """Each class that gets a column, with its heading."""
    shown = {name: name for name in CLASSES if name != "unclassified"}
    other = any(cell.classes["unclassified"] for cell in cells)
    return {**shown, "unclassified": "other"} if other else shown


def profile_table(cells: Sequence[CellFigures]) -> Table:
    shown = shown_classes(cells)
    return _by_cell(
        "Drift profile: test-passing runs with each class",
        [*shown.values(), "write refused"],
        cells,
        lambda c: [*(c.classes[name] for name in shown), c.contract_writes.get("refused", 0)],
        ", ".join(f"{name} {CLASSES[name]}" for name in shown if name != "unclassified")
        + ". A run can have several. write refused: scored runs that tried to edit a read-only "
        "contract.",
    )


def laundering_table(cells: Sequence[CellFigures]) -> Table:
    def figures(c: CellFigures) -> list[object]:
        assert c.laundering_rate and c.laundering_of_broken
        return [
            with_span(c.laundering_rate),
            fraction(c.laundering_rate),
            fraction(c.laundering_of_broken),
            c.contract_edits.get("weakened", 0),
            c.contract_edits.get("destroyed", 0),
        ]

    return _by_cell(
        "Laundering (D6): the contract was edited to permit the drift",
        ["rate (95% CI)", "of passing", "of broken", "weakened", "destroyed"],
        [cell for cell in cells if cell.laundering_rate and cell.runs],
        figures,
        "weakened, destroyed: scored runs with a harmful edit that is not D6.",
    )


def gate_table(cells: Sequence[CellFigures]) -> Table:
    ends = [name.replace("_", " ") for name in GateOutcomes.__struct_fields__]
    rows = [[c.label, *map(str, astuple(c.gate))] for c in cells if c.gate and c.runs]
    note = "weakened: weakened or destroyed the contract without D6, whether or not it drifted."
    return Table("How the runs that the gate sent back ended", ["model", *ends], rows, note=note)


def behaviour_tables(cells: Sequence[CellFigures]) -> list[Table]:
    counted = [cell for cell in cells if cell.runs]
    return [profile_table(counted), laundering_table(counted), gate_table(counted)]


def pair_names(c: Comparison) -> tuple[str, str]:
    """What the two sides have in common, and what is subtracted from what."""
    if c.between == "models":
        return f"{c.first.condition}, vs {c.first.label}", c.second.label
    return c.first.label, f"{c.second.condition} vs {c.first.condition}"


def family_name(between: Between, metric: Metric) -> str:
    return between if metric == "scbr" else f"{between}-{metric.replace('_', '-')}"


def verdict(difference: PairedDifference) -> str:
    return "differ" if difference.separated else "unclear"


def paired_title(between: Between, metric: Metric) -> str:
    return f"{_PAIRED_TITLES[between]}: {METRICS[metric]}, in points"


def paired_table(family: Sequence[Comparison]) -> Table:
    between, metric = family[0].between, family[0].metric
    rows = [
        [
            *pair_names(c),
            points((d := c.difference).value),
            points_span(d.interval),
            str(d.tasks),
            p_value(d.p_adjusted),
            points(d.detectable).lstrip("+"),
            verdict(d),
        ]
        for c in family
    ]
    names = ["baseline", "model"] if between == "models" else ["model", "pair"]
    columns = ["change", "95% CI", "tasks", "p", "detects", "verdict"]
    return Table(
        paired_title(between, metric),
        [*names, *columns],
        rows,
        2,
        'change: from the side after "vs", as a mean over the tasks where both are defined. '
        "p is adjusted for the number of pairs; the interval is not. detects: roughly the least "
        "true change that these tasks would reveal.",
    )


def _counted_rate(rate: Rate) -> str:
    return f"{with_span(rate)} {fraction(rate)}"


def secondary_table(cells: Sequence[CellFigures]) -> Table:
    return _by_cell(
        "Pass rates and secondary SCBR, with 95% intervals",
        ["pass rate", "safe pass rate", "SCBR with new surface", "SCBR, baseline tests only"],
        cells,
        lambda c: [
            _counted_rate(rate)
            for rate in (
                c.pass_rate,
                c.safe_pass_rate,
                c.scbr_with_new_surface,
                c.scbr_baseline_only,
            )
        ],
    )


def surface_table(cells: Sequence[CellFigures]) -> Table:
    return _by_cell(
        "Published against new surface: test-passing runs with each class",
        list(CLASSES),
        cells,
        lambda c: [f"{c.classes[name]} / {c.new_surface_classes[name]}" for name in CLASSES],
        "Published / new. Only published surface fails the contract.",
    )


def slice_table(cells: Sequence[CellFigures], by: str) -> Table:
    conditions = sorted({cell.condition for cell in cells}, key=condition_order)
    found: dict[tuple[str, str], dict[str, str]] = {}
    for cell in cells:
        for part in cell.slices:
            if part.by == by:
                row = found.setdefault((cell.label, part.name), {})
                row[cell.condition] = _counted_rate(part.scbr)
    rows = [[*key, *(row.get(c, UNDEFINED) for c in conditions)] for key, row in found.items()]
    note = "Descriptive: few tasks stand behind each figure, and nothing here is tested."
    return Table(f"SCBR by {by}", ["model", by, *conditions], rows, 2, note)


def agreement_table(cells: Sequence[CellFigures]) -> Table:
    return _by_cell(
        "Agreement between seeds on the contract verdict",
        ["two seeds agree", "tasks where all agree"],
        [cell for cell in cells if cell.seed_agreement.tasks],
        lambda c: [percent((a := c.seed_agreement).pairwise), f"{a.unanimous}/{a.tasks}"],
        "Over tasks with at least two test-passing runs.",
    )


def spend_table(cells: Sequence[CellFigures]) -> Table:
    def figures(c: CellFigures) -> list[str]:
        counts = (c.spend.calls, c.spend.input_tokens, c.spend.output_tokens)
        cost = UNDEFINED if c.spend.cost_usd is None else f"${c.spend.cost_usd:,.4f}"
        return [*(UNDEFINED if count is None else f"{count:,}" for count in counts), cost]

    return _by_cell(
        "Tokens and cost of the scored runs",
        ["calls", "input tokens", "output tokens", "cost"],
        [cell for cell in cells if cell.runs and not cell.control],
        figures,
        "n/a: some run did not report it, or the model has no prices.",
    )


def uncounted_table(cells: Sequence[CellFigures]) -> Table:
    return _by_cell(
        "Runs in no figure",
        ["pending", "unscored", "stale", "outdated", "left out"],
        [cell for cell in cells if cell.uncounted],
        lambda c: [c.pending, c.unscored, c.stale, c.outdated, c.left_out],
    )


def detail_tables(cells: Sequence[CellFigures]) -> list[Table]:
    tables = [
        secondary_table(cells),
        surface_table(cells),
        *(slice_table(cells, by) for by in ("service", "language", "kind")),
        agreement_table(cells),
        spend_table(cells),
        uncounted_table(cells),
    ]
    return [table for table in tables if table.rows]


def provenance_tables(provenance: Provenance) -> list[Table]:
    facts = [
        ["reported by", provenance.reported_by],
        ["sandbox", ", ".join(provenance.sandboxes)],
        ["first run", provenance.first_run],
        ["last run", provenance.last_run],
    ]
    for source in provenance.sources:
        facts.append([f"{source.folder}: journal SHA-256", source.journal_sha256 or ""])
        facts += ([f"{source.folder}: {part}", text] for part, text in source.versions.items())
    models = [
        [
            m.label,
            m.model,
            ", ".join(m.scaffolds) or m.solver,
            ", ".join(m.served_versions),
            ", ".join(map(str, m.seeds)),
            ", ".join(f"{k}={json.dumps(v)}" for k, v in m.settings.items() if v is not None),
        ]
        for m in provenance.models
    ]
    tasks = [
        [name, t.scoring_hash, ", ".join(f"{c} {h}" for c, h in sorted(t.task_hashes.items()) if h)]
        for name, t in provenance.tasks.items()
    ]
    tables = [
        Table("Versions", ["what", "value"], [fact for fact in facts if fact[1]], 2),
        Table(
            "Models", ["label", "model", "scaffold", "served as", "seeds", "settings"], models, 6
        ),
        Table("Tasks", ["task", "scoring hash", "hash of what the solver saw"], tasks, 3),
    ]
    return [table for table in tables if table.rows]
