"""The adherence report: profiles, then scores, then the register. No format omits the first."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from journal.standing import read_sorted_runs
from reports.layout.table import Table
from reports.layout.text import UNDEFINED, counted, one_line
from suites.adherence.figures import AdherenceFigures, against_blind, model_figures
from suites.adherence.rules import RULES, WEIGHTS
from suites.adherence.suite import ADHERENCE, AdherenceRecord
from suites.blind import NOTE, blind_fields
from suites.document import Document, FoldedText, Section
from suites.provenance import by_model, cautions, provenance

REGISTER = "deviation_register.jsonl"
_SAMPLE_ROWS, _SAMPLE_WIDTH = 20, 22


class Row(Struct, frozen=True, kw_only=True):
    format: int = 1
    model: str
    task: str
    seed: int
    run_id: str
    field: str
    rule: str
    dimension: str | None
    raw_value: str | None


def _register(records: Sequence[AdherenceRecord]) -> list[Row]:
    return [
        Row(model=r.model, task=r.task, seed=r.seed, run_id=r.run_id, **msgspec.structs.asdict(d))
        for r in records
        for d in r.grade.deviations
    ]


def _score(score: float | None) -> str:
    """Never a perfect score for a model that slipped."""
    if score is None:
        return UNDEFINED
    return f"{score if score == 100 else min(score, 99.9):.1f}"


def _profiles(models: Sequence[AdherenceFigures]) -> Table:
    rows = [
        (m.model, rule, RULES[rule].meaning if rule in RULES else "", str(count))
        for m in models
        for rule, count in m.profile.items() or [("(none)", 0)]
    ]
    return Table("Deviations by rule", ("model", "rule", "meaning", "count"), rows, labels=3)


def _scores(models: Sequence[AdherenceFigures]) -> Iterator[Table]:
    best_first = sorted(models, key=lambda model: -model.overall)
    yield Table(
        "Scores out of 100",
        ("model", "overall", "accuracy", *WEIGHTS),
        [
            (
                m.model,
                *map(_score, (m.overall, m.accuracy, *(d.score for d in m.dimensions.values()))),
            )
            for m in best_first
        ],
        note="accuracy: the share of right codes, which is no part of overall.",
    )
    if rows := [
        (m.model, name, *blind_fields(found, 1))
        for m in best_first
        for name, found in m.over_blind.items()
        if found and m.model != "control:blind"
    ]:
        columns = ("model", "score", "its own", "blind", "difference", "95% CI")
        yield Table("Against control:blind, which reads nothing", columns, rows, 2, NOTE)
    yield Table(
        "Failures / denominator",
        ("model", *WEIGHTS),
        [
            (m.model, *(f"{d.failures}/{d.denominator}" for d in m.dimensions.values()))
            for m in best_first
        ],
        note="A key that is left out leaves the range, citation and null denominators too. "
        "Any fault in a quote, a wrong NA included, counts under citation.",
    )
    yield Table(
        "Not scored",
        ("model", "parsed with no rescue", "right codes"),
        [
            (m.model, f"{m.rescue_free}/{m.replies}", f"{m.right_codes}/{m.answerable_codes}")
            for m in best_first
        ],
        note="A legal but wrong code is no deviation. Right codes are of addressed topics.",
    )


def _raw(row: Row, width: int | None = None) -> str:
    text = "(absent)" if row.raw_value is None else one_line(row.raw_value) or "(empty)"
    return text if width is None or len(text) <= width else f"{text[: width - 3]}..."


def _register_section(register: Mapping[str, Sequence[Row]]) -> Section:
    filled = {model: rows for model, rows in register.items() if rows}
    each = max(1, _SAMPLE_ROWS // max(1, len(filled)))
    sample = [
        (row.model, row.task, row.field, row.rule, _raw(row, _SAMPLE_WIDTH))
        for rows in filled.values()
        for row in rows[:each]
    ]
    table = Table(
        f"{len(sample)} of {counted(sum(map(len, filled.values())), 'row')}",
        ("model", "task", "field", "rule", "raw value"),
        sample,
        labels=5,
        note=f"The first of each model. {REGISTER} holds them all, with raw values whole.",
    )
    columns = ("task", "seed", "field", "rule", "raw value")
    details = [
        FoldedText(
            f"{model}: {counted(len(rows), 'row')}",
            Table(
                model, columns, [(r.task, str(r.seed), r.field, r.rule, _raw(r)) for r in rows], 5
            ),
        )
        for model, rows in filled.items()
    ]
    return Section("Register", "Deviation register", tables=[table], details=details)


def build_report(folder: Path) -> Document:
    standing = read_sorted_runs(folder, AdherenceRecord, ADHERENCE.name)
    groups = by_model(standing.scored)
    models = [
        replace(model_figures(name, [r.grade for r in records]), over_blind=against_blind(records))
        for name, records in groups.items()
    ]
    register = {name: _register(records) for name, records in groups.items()}
    rows = [row for own in register.values() for row in own]
    warnings = list(cautions(standing, ADHERENCE.name))
    warnings += (
        f"{m.model} got {m.right_codes} of {m.answerable_codes} answerable codes right: its "
        f"{_score(m.overall)} is for form, not for reading."
        for m in models
        if m.overall and 2 * m.right_codes < m.answerable_codes
    )
    if earlier := sum(record.blind is None for record in standing.scored):
        warnings.append(
            f"{counted(earlier, 'run')} graded under earlier rules, which let any scrap pass as a "
            "quote. Repeat the `driftbench adherence run` command: it grades the stored replies "
            "again, with no model call."
        )
    weights = ", ".join(f"{name} {weight}%" for name, weight in WEIGHTS.items())
    documents = counted(len({record.task for record in standing.scored}), "document")
    return Document(
        title="Instruction adherence",
        subtitle=f"{documents}, {counted(len(standing.scored), 'scored run')}",
        notice="Read the profiles first: models with one score can fail in very different ways. "
        "Publish the scores only together with the profiles and the register.",
        warnings=warnings,
        sections=[
            Section("Profiles", "Failure-mode profiles", tables=[_profiles(models)]),
            Section("Scores", "Scores", f"Weights: {weights}.", list(_scores(models))),
            _register_section(register),
            provenance(standing),
        ],
        credit="The task families, rule names and weights follow a sample report of "
        "AdherenceBench. The documents and scoring are our own, so scores are not comparable.",
        figures={"format": 1, "suite": ADHERENCE.name, "warnings": warnings}
        | {"weights": WEIGHTS, "models": models, "register": rows},
        sheet=(Row.__struct_fields__, [msgspec.structs.astuple(row) for row in rows]),
        files={REGISTER: msgspec.json.Encoder().encode_lines(rows)},
    )
