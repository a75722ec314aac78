"""The parts of a report that only some have: a replication, an audit, a merge's conflicts."""

from collections.abc import Sequence
from typing import NamedTuple

from reports.figures import AuditFigures, Disagreement, Figures, Replication
from reports.layout.table import Table
from reports.layout.text import (
    counted,
    fraction,
    listed,
    p_value,
    percent,
    points,
    points_span,
    span,
)
from reports.paired_tables import doubts, verdict
from reports.tables import with_sets


class Supplement(NamedTuple):
    title: str
    text: str
    tables: Sequence[Table]


def supplements(figures: Figures, most: int | None = None) -> list[Supplement]:
    """`most` shortens each list of runs."""
    found = [_replication(figures.against, most)] if figures.against else []
    if figures.audit:
        found.append(_audit(figures.audit, most))
    if figures.duplicates:
        table = _runs(
            "Duplicates that disagree", ("counted", "set aside"), figures.duplicates, most
        )
        found.append(Supplement("Merged folders", "The latest record of a run counts.", [table]))
    return [one._replace(tables=[t for t in one.tables if t.rows]) for one in found]


def _listing(
    title: str, columns: Sequence[str], rows: Sequence[Sequence[str]], most: int | None
) -> Table:
    more = f"The first {most} of {len(rows):,}; `report --full` has all."
    return Table(title, columns, rows[:most], len(columns), more * (len(rows[:most]) < len(rows)))


def _runs(
    title: str, sides: Sequence[str], runs: Sequence[Disagreement], most: int | None
) -> Table:
    rows = [(d.label, d.task, d.condition, str(d.seed), d.verdict, d.other_verdict) for d in runs]
    return _listing(title, ("model", "task", "condition", "seed", *sides), rows, most)


def _replication(found: Replication, most: int | None) -> Supplement:
    text = [
        f"Of {counted(found.runs, 'run')} scored both here and in {found.folder}, the verdict is "
        f"the same in {found.same:,} and differs in {found.runs - found.same:,}."
    ]
    if found.only_here or found.only_there:
        text.append(
            f"Not compared: {found.only_here:,} only here, {found.only_there:,} only there."
        )
    if others := {(c.label, c.other_label) for c in found.cells if c.label != c.other_label}:
        text += (f"{here} is compared with {there}." for here, there in sorted(others))
    if found.differs_in:
        text.append(f"The two differ in {listed(found.differs_in, 2)}.")
    sets, differences = [c.set for c in found.cells], [c.difference for c in found.cells]
    counts = Table(
        "The same runs, here and there",
        ("model", "condition", "same verdict", "SCBR here", "SCBR there"),
        [
            (
                *(c.label, c.condition, f"{c.same}/{c.runs}"),
                *(f"{percent(r.value)} {fraction(r)}" for r in (c.scbr, c.other_scbr)),
            )
            for c in found.cells
        ],
        2,
    )
    changes = Table(
        "SCBR here less SCBR there, paired by task, in points",
        ("model", "condition", "change", "95% CI", "tasks", "p", "verdict"),
        [
            (
                *(c.label, c.condition, points(d.value), points_span(d.interval)),
                *(str(d.tasks), p_value(d.p_adjusted), verdict(d)),
            )
            for c, d in zip(found.cells, differences, strict=True)
        ],
        2,
        " ".join(doubts(differences)),
    )
    runs = _runs("Runs whose verdicts differ", ("here", "there"), found.disagreements, most)
    tables = [with_sets(counts, sets), with_sets(changes, sets), runs]
    return Supplement(f"Against {found.folder}", " ".join(text), tables)


def _audit(found: AuditFigures, most: int | None) -> Supplement:
    text = [f"{counted(len(found.reviewers), 'reviewer')} marked {counted(found.runs, 'run')}."]
    if found.pairs:
        text.append(
            f"Two reviewers of one run gave the same mark in {found.pairs_agreeing:,} of "
            f"{counted(found.pairs, 'pair')} ({percent(found.pairs_agreeing / found.pairs)})."
        )
    if found.unmatched:
        text.append(
            f"Left out: {counted(found.unmatched, 'mark')} on runs that are not in this report, "
            "or whose verdict has changed since."
        )
    agreement = Table(
        "How often reviewers agreed with the verdict",
        ("verdict", "agreement", "95% CI", "right", "wrong", "unfair"),
        [
            (
                *(v.verdict, percent(v.right.value), span(v.right.interval)),
                *(fraction(v.right), str(v.wrong), str(v.unfair)),
            )
            for v in found.verdicts
        ],
        note="The sample favours rare verdicts, so rows are not added up. Marks change no figure.",
    )
    rows = [(d.task, d.run_id, d.verdict, d.reviewer, d.mark, d.note) for d in found.disputes]
    columns = ("task", "run", "verdict", "reviewer", "mark", "note")
    return Supplement(
        "Audit", " ".join(text), [agreement, _listing("Disputes", columns, rows, most)]
    )
