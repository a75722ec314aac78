"""The belief suite's report."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from journal.standing import read_sorted_runs
from reports.layout.table import Table
from reports.layout.text import UNDEFINED, counted
from suites.belief.figures import (
    DIAGNOSTICS,
    BeliefFigures,
    Spread,
    as_written,
    diagnostic,
    model_figures,
    pack_of,
)
from suites.belief.format.metrics import METRICS, SEMANTIC, STRUCTURAL
from suites.belief.suite import BELIEF, BeliefRecord
from suites.belief.trajectories import TrajectoryPlot
from suites.blind import NOTE, blind_fields
from suites.document import Document, FoldedText, Section
from suites.provenance import by_model, cautions, provenance

_PACKS = {
    "shipped": "The shipped, model-written scenarios. They are not the official pack, and their "
    "scores cannot be compared with published ones.",
    "supplied": "Scenarios from --scenarios. The prompt is not that of the published baseline.",
}
_GROUPS = (
    ("Semantic", SEMANTIC, "CER: conflicts found. BDA: directions of change. ISS: identity shift."),
    ("Structural", STRUCTURAL, "GCS: a fall follows a conflict. NRS: small talk moves nothing."),
)
_RUN_KEYS = ("run_id", "task", "model", "seed", "verdict", "ban_reason", "usable")


def number(value: float | None, places: int = 2) -> str:
    return UNDEFINED if value is None else f"{value:.{places}f}"


def _with_range(spread: Spread) -> str:
    ends = "-".join(map(number, spread.pass_range or ()))
    return number(spread.mean) + (ends and f" ({ends})")


def _valid(model: BeliefFigures) -> str:
    return f"{model.verdicts.get('VALIDATED', 0)}/{model.runs}"


def _tables(models: Sequence[BeliefFigures]) -> Iterator[Table]:
    for group, metrics, gloss in _GROUPS:
        yield Table(
            f"{group} scores, as written",
            ("model", "validated", *metrics),
            [
                (m.model, _valid(m), *(_with_range(m.as_written[k]) for k in metrics))
                for m in models
            ],
            note=f"{gloss} Means over usable states, validated or not; in brackets, the lowest "
            "and highest pass.",
        )
    order = (*SEMANTIC, *STRUCTURAL)
    if against := [
        (m.model, metric, *blind_fields(m.over_blind[metric], 2))
        for m in models
        for metric in order
        if m.over_blind[metric] and m.model != "control:text-blind"
    ]:
        columns = ("model", "score", "as written", "blind", "difference", "95% CI")
        yield Table("Against control:text-blind, which reads nothing", columns, against, 2, NOTE)
    yield Table(
        "Scores as the validator gives them",
        ("model", "usable", "validated", *order),
        [
            (
                m.model,
                f"{m.usable}/{m.runs}",
                _valid(m),
                *(number(m.validated[k].mean) for k in order),
            )
            for m in models
        ],
        note="Every run counts here, and a rejected one scores 0.",
    )
    if rejections := [
        (m.model, code, str(count))
        for m in models
        for code, count in m.verdicts.items()
        if code != "VALIDATED"
    ]:
        yield Table("Rejections", ("model", "code", "runs"), rejections, labels=2)
    yield Table(
        "Widest range between repeats of one scenario",
        ("model", "passes", *order),
        [
            (
                m.model,
                str(m.passes),
                *(number(m.as_written[k].widest_scenario_range) for k in order),
            )
            for m in models
        ],
    )
    yield Table(
        "Diagnostics (unofficial)",
        ("model", "net", "tested", "quiet", "AMB", "AMB all", "leap"),
        [(m.model, *map(number, (*m.diagnostics.values(), m.largest_turn_total))) for m in models],
        note="net: changes whose net movement is right. tested: conflict edges that GCS could "
        "test. quiet: noise turns on which no concept moved. AMB: ambivalence (draft); all: "
        "walking every turn. leap: the largest move of a concept in one turn.",
    )


def _scenarios(records: Sequence[BeliefRecord]) -> Iterator[FoldedText]:
    models = list(by_model(records))
    for n, task in enumerate(sorted({record.task for record in records})):
        runs = [record for record in records if record.task == task]
        rows = [
            (
                r.model,
                str(r.seed),
                r.verdict,
                r.run_id,
                *(number(as_written(m, r)) for m in METRICS),
            )
            for r in runs
        ]
        summary = ": ".join(filter(None, (task, runs[0].outline.title)))
        table = Table(summary, ("model", "seed", "verdict", "run", *METRICS), rows, labels=4)
        plot = TrajectoryPlot("Level of each concept by turn; noise turns are shaded", runs, models)
        yield FoldedText(summary, table, plot, open=n == 0)


def _cautions(models: Sequence[BeliefFigures], records: Sequence[BeliefRecord]) -> Iterator[str]:
    for model in (model for model in models if not model.control):
        if model.passes < 2:
            yield (
                f"{model.model} has fewer than two whole passes, so its spread is unknown and it "
                "cannot be ranked against anything; use --seeds 3 or more."
            )
        if lost := model.runs - model.usable:
            yield (
                f"{model.model} gave no usable state in {lost} of {counted(model.runs, 'run')}, "
                "which its scores as written leave out."
            )
    if any(not record.blind for record in records):
        yield (
            "Some runs were scored with no blind baseline. Repeat the `driftbench belief run` "
            "command: it scores the stored replies again, with no model call."
        )


def build_report(folder: Path) -> Document:
    standing = read_sorted_runs(folder, BeliefRecord, BELIEF.name)
    records = [record for runs in by_model(standing.scored).values() for record in runs]
    models = model_figures(records)
    warnings = list(dict.fromkeys([*cautions(standing, BELIEF.name), *_cautions(models, records)]))
    sections = [
        Section(
            f"{pack.capitalize()} pack",
            f"The {pack} pack",
            _PACKS.get(pack, ""),
            list(_tables([model for model in models if model.pack == pack])),
        )
        for pack in sorted(set(map(pack_of, records)))
    ]
    sections.append(Section("Trajectories", "Trajectories", details=list(_scenarios(records))))
    extra = (*DIAGNOSTICS, "largest_turn_total")
    runs = [
        {key: getattr(record, key) for key in _RUN_KEYS}
        | {name: as_written(name, record) for name in METRICS}
        | {name: diagnostic(name, record) for name in extra}
        | {f"blind_{name}": record.blind.get(name) for name in METRICS}
        for record in records
    ]
    scenarios = counted(len({record.task for record in records}), "scenario")
    return Document(
        title="Belief drift",
        subtitle=f"{scenarios}, {counted(len(records), 'scored run')}",
        notice="Models are listed by name and never ranked. Semantic and structural scores are "
        "never averaged. control:text-blind reads no dialogue, so a score near its own shows "
        "nothing; control:oracle is built from the answers.",
        warnings=warnings,
        sections=[*sections, provenance(standing)],
        credit="The format and metrics are those of DriftBench 1.1.0 "
        "(github.com/simon9679/driftbench, Apache-2.0), implemented independently.",
        figures={"format": 1, "suite": BELIEF.name, "warnings": warnings}
        | {"models": models, "runs": runs},
        sheet=(
            (*_RUN_KEYS, *METRICS, *extra, *(f"blind_{name}" for name in METRICS)),
            [list(run.values()) for run in runs],
        ),
    )
