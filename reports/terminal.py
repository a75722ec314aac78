"""The report in 80 columns: the finding, the warnings, then the tables."""

from dataclasses import replace

from reports import tables, wording
from reports.figures import Figures, families
from reports.layout.table import Table, terminal_table, wrap
from reports.layout.text import counted
from reports.summary import Report

_MOST_WARNINGS = 12
_MOST_PAIRS = 30


def render_terminal(report: Report, *, full: bool = False) -> str:
    """Plain text with no final newline. `full` adds the breakdowns and the provenance."""
    figures = report.figures
    shown = figures.warnings if full else figures.warnings[:_MOST_WARNINGS]
    warnings = [wrap(warning, "! ", "  ") for warning in shown]
    if hidden := len(figures.warnings) - len(shown):
        warnings.append(f"! {counted(hidden, 'more warning')}; `report --full` lists them.")
    parts = [
        wrap(figures.headline),
        *map(wrap, wording.conclusions(figures.comparisons)),
        "\n".join(warnings),
        *(terminal_table(table) for table in _tables(figures, full) if table.rows),
    ]
    if figures.cells:
        parts.append(wrap(wording.STRESS))
    if any(cell.control for cell in figures.cells):
        parts.append(wrap(wording.CONTROLS))
    if _no_model(figures):
        parts.append(
            f"To measure a real model:\n  {wording.RUN_A_MODEL}\n"
            f"  or: {wording.RUN_A_MODEL_INSTALLED}"
        )
    return "\n\n".join(filter(None, parts))


def _no_model(figures: Figures) -> bool:
    return all(cell.control for cell in figures.cells)


def _tables(figures: Figures, full: bool) -> list[Table]:
    cells = figures.cells
    shown = [tables.scbr_table(name, group) for name, group in tables.groups(cells).items()]
    shown[:-1] = [replace(table, note="") for table in shown[:-1]]
    paired = [
        tables.paired_table(family)
        for (_, metric), family in families(figures.comparisons).items()
        if full or metric != "safe_pass"
    ]
    paired[:-1] = [replace(table, note="") for table in paired[:-1]]
    shown += paired if full else map(_shortened, paired)
    profile, *contract_edits = tables.behaviour_tables(cells)
    # For controls the profile's D6 column says enough.
    shown += [profile, *contract_edits] if full or not _no_model(figures) else [profile]
    if full:
        shown += tables.detail_tables(cells) + tables.provenance_tables(figures.provenance)
    return shown


def _shortened(table: Table) -> Table:
    if len(table.rows) <= _MOST_PAIRS:
        return table
    more = f"The first {_MOST_PAIRS} of {len(table.rows):,} pairs; `report --full` has all."
    return replace(table, rows=table.rows[:_MOST_PAIRS], note=f"{more} {table.note}")
