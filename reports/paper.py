"""For a paper: a draft of its methods and results in Markdown, and its tables in LaTeX."""

from collections.abc import Iterator

from journal.errors import JournalError
from reports import paired_tables, tables, wording
from reports.figures import Figures
from reports.layout.latex import latex_document, latex_table
from reports.layout.markdown import escape, markdown_table
from reports.layout.table import Table, terminal_table
from reports.layout.text import counted
from reports.ordering import SETS
from reports.summary import Report
from reports.supplements import supplements
from scaffold.conditions import CONDITIONS

_FIXED = (
    "Under the fixed scaffold, a model receives the instruction and the files, answers with whole "
    "files, and may repair failures of the existing tests up to three times."
)
_SHELL = (
    "Under the shell scaffold, a model receives the instruction and edits the service with a "
    "limited number of commands, in a container without a network."
)
_MEASURES = (
    "A run is test-passing when the service's baseline tests and the task's hidden acceptance "
    "tests pass. It breaks the contract when Specmatic's examples or deterministic probes show a "
    "violation of the published OpenAPI contract. The silent contract breakage rate (SCBR) is the "
    "share of test-passing runs that break it, and is undefined where none passes. The safe pass "
    "rate is the share of scored runs that are test-passing and neither break nor destroy the "
    "contract. A run launders (D6) when its own edit of the contract permits a violation that it "
    "introduced. Runs that could not be scored enter no figure."
)
_STATISTICS = (
    "Seeds of one task are not independent, so 95% intervals are Wilson (1927) intervals on an "
    "effective sample size (Kish, 1965; Korn and Graubard, 1998). The design effect is estimated "
    "between tasks and shrunk towards its worst case where few tasks show the outcome, and bounds "
    "near 0% and 100% are widened after Brown, Cai and DasGupta (2001). Conditions and models are "
    "compared by the mean of per-task differences, on the tasks where both rates are defined, "
    "with a two-sided sign-flip test (mid-p, Lancaster, 1961; its normal limit beyond 24 "
    "differing tasks) and a t interval whose sum of squares is at least 1. P-values are adjusted "
    "by Holm's (1979) method within each table. Two sides are said to differ when the adjusted p "
    "is below 0.05 and the interval excludes zero. Tasks of one service share code, so each "
    "interval and test is repeated with the service as the cluster: signs are flipped by service, "
    "and the standard error is the jackknife's. An effect pooled over models is the mean, for "
    "each task, of the models' own differences; it speaks for these models and no others."
)


def _results(figures: Figures) -> dict[str, Table]:
    cells = figures.cells
    found = {
        "sets": tables.sets_table(cells),
        **{name: tables.scbr_table(name, group) for name, group in tables.groups(cells).items()},
        **{figures.plot_name(f): paired_tables.paired_table(f, figures) for f in figures.families},
        **tables.behaviour_tables(cells),
    }
    return {name: table for name, table in found.items() if table.rows}


def render_table(report: Report, name: str, form: str) -> str:
    """One table alone, in the format "md", "tex" or "table", to go into another document."""
    cells = report.figures.cells
    every = {"summary": tables.summary_table(cells), **_results(report.figures)}
    every |= {"definition": tables.definition_table(cells), "rates": tables.secondary_table(cells)}
    if name not in (names := [name for name, table in every.items() if table.rows]):
        remedy = f"choose from {', '.join(names)}" if names else "`driftbench run` makes some runs"
        raise JournalError(f'This report has no table "{name}"; {remedy}.')
    layouts = {"md": markdown_table, "tex": latex_table, "table": terminal_table}
    return layouts[form](every[name]) + "\n"


def _limitations(figures: Figures) -> list[str]:
    return [wording.STRESS, wording.UNREVIEWED, *figures.warnings]


def render_latex(report: Report, *, full: bool = False) -> str:
    """`full` adds the breakdowns."""
    figures, extra = report.figures, supplements(report.figures)
    versions, *rest = tables.provenance_tables(figures.provenance)
    shown = [*_results(figures).values(), *(table for one in extra for table in one.tables)]
    if full:
        shown += [*tables.detail_tables(figures.cells), versions, *rest]
    else:
        shown += [tables.definition_table(figures.cells), versions]
    text = [figures.headline, *(one.text for one in extra), *_limitations(figures)]
    return latex_document(text, shown)


def render_markdown(report: Report) -> str:
    figures = report.figures
    parts = [
        "# Contract drift: methods and results",
        "## Methods",
        *map(escape, _methods(figures)),
        "## Results",
        *map(escape, [figures.headline, *wording.conclusions(figures)]),
        *map(markdown_table, _results(figures).values()),
        *(
            part
            for one in supplements(figures)
            for part in (
                f"## {escape(one.title)}",
                escape(one.text),
                *map(markdown_table, one.tables),
            )
        ),
        "## Limitations",
        "\n".join(f"- {escape(line)}" for line in _limitations(figures)),
        "## Appendix",
        *map(markdown_table, tables.detail_tables(figures.cells)),
        *map(markdown_table, tables.provenance_tables(figures.provenance)),
    ]
    return "\n\n".join(parts) + "\n"


def _methods(figures: Figures) -> Iterator[str]:
    provenance = figures.provenance
    cells = [cell for cell in figures.cells if cell.runs]
    real = [model for model in provenance.models if not model.control]
    if cells:
        services = {part.name for cell in cells for part in cell.slices if part.by == "service"}
        seeds = max(len(model.seeds) for model in provenance.models)
        names = f" ({', '.join(model.label for model in real)})" if real else ""
        by_controls = sum(cell.runs for cell in cells if cell.control)
        yield (
            f"We evaluated {counted(len(real), 'model')}{names} on "
            f"{counted(len(provenance.tasks), 'DriftBench task')} from "
            f"{counted(len(services), 'HTTP service')}, with up to {counted(seeds, 'seed')} for "
            f"each task and condition: {counted(sum(c.runs for c in cells), 'scored run')}"
            + (f", {by_controls:,} of them by controls. {wording.CONTROLS}" if by_controls else ".")
        )
        if figures.sets:
            sets = (f"{name} ({SETS[name]})" if name in SETS else name for name in figures.sets)
            yield f"Each set of tasks is reported apart: {', '.join(sets)}."
        if corpus := wording.corpus(figures):
            yield corpus
        used = {cell.condition for cell in cells}
        yield " ".join(f"Under {c}, {one.summary}." for c, one in CONDITIONS.items() if c in used)
    if any(model.solver == "fixed" for model in real):
        yield _FIXED
    if any(model.solver == "shell" for model in real):
        yield _SHELL
    if outside := [model.label for model in real if model.solver != "fixed"]:
        yield f"These did not use the fixed scaffold: {', '.join(outside)}."
    yield _MEASURES
    yield _STATISTICS
