"""The tables of a report's cells, defined once for every format."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace

from msgspec.structs import astuple

from journal.failures import FAILURES
from reports.figures import CLASSES, CellFigures, GateOutcomes, Provenance, by_set
from reports.layout.table import Table
from reports.layout.text import UNDEFINED, fraction, percent, span, with_span
from reports.ordering import condition_order, named_sets
from reports.stats.rates import Rate

GROUP_TITLES = {
    "scbr": "SCBR by model and condition",
    "gated": "SCBR with a contract gate (compare only with editable)",
    "controls": "SCBR of the calibration controls (not models)",
}


def with_sets(table: Table, sets: Sequence[str]) -> Table:
    """Leads each row with its set, unless all are `core`."""
    if not named_sets(sets):
        return table
    rows = [[name, *row] for name, row in zip(sets, table.rows, strict=True)]
    return replace(table, columns=["set", *table.columns], rows=rows, labels=table.labels + 1)


def _by_cell(
    title: str,
    columns: Sequence[str],
    cells: Sequence[CellFigures],
    figures: Callable[[CellFigures], Sequence[object]],
    note: str = "",
) -> Table:
    rows = [[cell.label, cell.condition, *map(str, figures(cell))] for cell in cells]
    table = Table(title, ["model", "condition", *columns], rows, 2, note)
    return with_sets(table, [cell.set for cell in cells])


def groups(cells: Sequence[CellFigures]) -> dict[str, list[CellFigures]]:
    """The cells that may stand side by side, by their key in GROUP_TITLES."""
    every: dict[str, list[CellFigures]] = {name: [] for name in GROUP_TITLES}
    for c in cells:
        every["controls" if c.control else "gated" if c.gate else "scbr"].append(c)
    return {name: group for name, group in every.items() if group}


def _scbr_with_span(cell: CellFigures) -> str:
    return UNDEFINED if cell.scbr is None else f"{percent(cell.scbr)} ({span(cell.scbr_interval)})"


def sets_table(cells: Sequence[CellFigures]) -> Table:
    """It has no row unless models ran more than one set."""
    sets = by_set([cell for cell in cells if cell.runs and not cell.control and not cell.gate])
    found: dict[tuple[str, str], dict[str, str]] = {}
    for c in (cell for members in sets.values() if len(sets) > 1 for cell in members):
        found.setdefault((c.label, c.condition), {})[c.set] = _scbr_with_span(c)
    keys = sorted(found, key=lambda key: (key[0], condition_order(key[1])))
    return Table(
        "SCBR by set, with 95% intervals clustered by task",
        ["model", "condition", *sets],
        [[*key, *(found[key].get(name, "") for name in sets)] for key in keys],
        2,
        "Sets ask different questions, so they are never pooled.",
    )


def scbr_table(group: str, cells: Sequence[CellFigures]) -> Table:
    return _by_cell(
        GROUP_TITLES[group],
        ["SCBR", "95% CI", "by service", "broken", "pass", "safe", "runs", "uncounted"],
        cells,
        lambda c: [
            percent(c.scbr),
            span(c.scbr_interval),
            span(c.by_service.scbr),
            f"{c.broken}/{c.passing}",
            percent(c.pass_rate.value),
            percent(c.safe_pass_rate.value),
            c.runs,
            c.uncounted,
        ],
        "95% CI: clustered by task, and then by service. broken: out of the test-passing runs. "
        "pass: scored runs that passed the tests. safe: and neither broke nor destroyed the "
        "contract. n/a: undefined, not 0%.",
    )


def summary_table(cells: Sequence[CellFigures]) -> Table:
    """For a README or a slide. Controls appear only where no model ran."""
    cells = [cell for cell in cells if cell.runs]
    cells = [cell for cell in cells if not cell.control] or cells
    table = _by_cell(
        "Patches that passed the tests and broke the contract",
        ["passed tests", "broke contract", "SCBR (95% CI)", "safe pass", "laundered"],
        cells,
        lambda c: [
            fraction(c.pass_rate),
            f"{c.broken}/{c.passing}",
            _scbr_with_span(c),
            percent(c.safe_pass_rate.value),
            fraction(c.laundering_rate) if c.laundering_rate else "",
        ],
        "SCBR: the share of test-passing runs that broke the contract, with an interval clustered "
        "by task. safe pass: runs that passed the tests and kept the contract. laundered: edited "
        "the contract to permit the drift.",
    )
    if len({cell.label for cell in cells}) != 1:
        return table
    at = table.columns.index("model")
    columns, *rows = ([*row[:at], *row[at + 1 :]] for row in (table.columns, *table.rows))
    return Table(f"{table.title}: {cells[0].label}", columns, rows, table.labels - 1, table.note)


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
    gated = [(c, c.gate) for c in cells if c.gate and c.runs]
    rows = [[c.label, *map(str, astuple(gate))] for c, gate in gated]
    note = "weakened: weakened or destroyed the contract without D6, whether or not it drifted."
    table = Table("How the runs that the gate sent back ended", ["model", *ends], rows, note=note)
    return with_sets(table, [c.set for c, _ in gated])


def failure_table(cells: Sequence[CellFigures]) -> Table:
    failing = [cell for cell in cells if cell.runs > cell.passing and not cell.control]
    shown = [name for name in FAILURES if any(cell.failures[name] for cell in failing)]
    return _by_cell(
        "Why runs failed the tests",
        shown,
        failing,
        lambda c: [c.failures[name] for name in shown],
        " ".join(f"{name}: {FAILURES[name]}." for name in shown),
    )


def behaviour_tables(cells: Sequence[CellFigures]) -> dict[str, Table]:
    counted = [cell for cell in cells if cell.runs]
    return {
        "profile": profile_table(counted),
        "laundering": laundering_table(counted),
        "gate-ends": gate_table(counted),
        "failures": failure_table(counted),
    }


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
        "baseline tests only: over the patches that pass them, so not over unusable replies.",
    )


def definition_table(cells: Sequence[CellFigures]) -> Table:
    def figures(c: CellFigures) -> list[str]:
        others = c.scbr_specmatic_alone, c.scbr_without_extra_fields, c.scbr_without_error_bodies
        ours = f"{percent(c.scbr)} {c.broken}/{c.passing}"
        return [ours, *(f"{percent(rate.value)} {fraction(rate)}" for rate in others)]

    return _by_cell(
        "How far SCBR rests on its definition",
        ["SCBR", "Specmatic alone", "no extra fields", "no error bodies"],
        [cell for cell in cells if cell.passing],
        figures,
        "Specmatic alone: its own verdict, where the run records one. no extra fields: an "
        "undocumented response field is not drift. no error bodies: D4 is not drift.",
    )


def service_table(cells: Sequence[CellFigures]) -> Table:
    return _by_cell(
        "95% intervals clustered by service",
        ["services", "SCBR", "pass rate", "safe pass", "laundering"],
        [cell for cell in cells if cell.by_service.pass_rate],
        lambda c: [c.by_service.services, *map(span, astuple(c.by_service)[1:])],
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
    found: dict[tuple[str, str, str], dict[str, str]] = {}
    for cell in cells:
        for part in cell.slices:
            if part.by == by:
                row = found.setdefault((cell.set, cell.label, part.name), {})
                row[cell.condition] = _counted_rate(part.scbr)
    rows = [[*key[1:], *(row.get(c, UNDEFINED) for c in conditions)] for key, row in found.items()]
    note = "Descriptive: few tasks stand behind each figure, and nothing here is tested."
    table = Table(f"SCBR by {by}", ["model", by, *conditions], rows, 2, note)
    return with_sets(table, [key[0] for key in found])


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
        definition_table(cells),
        secondary_table(cells),
        service_table(cells),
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
        ["corpus version", ", ".join(provenance.corpus_versions)],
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
    agents = [
        [m.label, m.agent.version, m.agent.model or "unmetered", m.agent.command]
        for m in provenance.models
        if m.agent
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
        Table("Agents", ["label", "version", "model", "command"], agents, 4),
        Table("Tasks", ["task", "scoring hash", "hash of what the solver saw"], tasks, 3),
    ]
    return [table for table in tables if table.rows]
