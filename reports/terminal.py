"""The report in 80 columns: the finding, the warnings, then the tables."""

from dataclasses import replace

from reports import paired_tables, tables, wording
from reports.figures import Family, Figures
from reports.layout.table import Table, terminal_table, wrap
from reports.layout.text import counted
from reports.summary import Report
from reports.supplements import supplements

_MOST_WARNINGS = 12
_MOST_PAIRS = 30
_MOST_RUNS = 20


def render_terminal(report: Report, *, full: bool = False) -> str:
    """Plain text with no final newline. `full` adds the breakdowns and the provenance."""
    figures = report.figures
    shown = figures.warnings if full else figures.warnings[:_MOST_WARNINGS]
    warnings = [wrap(warning, "! ", "  ") for warning in shown]
    if hidden := len(figures.warnings) - len(shown):
        warnings.append(f"! {counted(hidden, 'more warning')}; `report --full` lists them.")
    extra = [
        part
        for one in supplements(figures, None if full else _MOST_RUNS)
        for part in (
            f"{wrap(one.title, '== ')}\n{wrap(one.text)}",
            *map(terminal_table, one.tables),
        )
    ]
    if figures.against and not full:
        return "\n\n".join(filter(None, [*extra, "\n".join(warnings)]))
    parts = [
        wrap(figures.headline),
        *map(wrap, wording.conclusions(figures, brief=len(figures.sets) > 1 and not full)),
        "\n".join(warnings),
        *(terminal_table(table) for table in _tables(figures, full) if table.rows),
    ]
    if not full and len(_shown(figures, full)) < sum(
        f.metric != "safe_pass" for f in figures.families
    ):
        parts.append("`report --full` has each model's comparisons.")
    parts += extra
    if figures.cells:
        parts.append(wrap(f"{wording.STRESS} {wording.corpus(figures)}"))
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


def _shown(figures: Figures, full: bool) -> list[Family]:
    """With several sets, the effects pooled over models stand in for each model's own."""
    pooled = {family.set for family in figures.families if family.pooled and len(figures.sets) > 1}
    return [
        family
        for family in figures.families
        if full or (family.metric != "safe_pass" and (family.pooled or family.set not in pooled))
    ]


def _tables(figures: Figures, full: bool) -> list[Table]:
    cells = figures.cells
    shown = [tables.scbr_table(name, group) for name, group in tables.groups(cells).items()]
    shown[:-1] = [replace(table, note="") for table in shown[:-1]]
    shown.insert(0, tables.sets_table(cells))
    families, most = _shown(figures, full), None if full else _MOST_PAIRS
    shown += (
        paired_tables.paired_table(family, figures, most=most, legend=family == families[-1])
        for family in families
    )
    profile, *others = tables.behaviour_tables(cells).values()
    # For controls the profile's D6 column says enough.
    shown += [profile, *others] if full or not _no_model(figures) else [profile]
    if full:
        shown += tables.detail_tables(cells) + tables.provenance_tables(figures.provenance)
    return shown
