"""The report for other programs: JSON, a CSV row per run, and figures as SVG."""

import json
from collections.abc import Iterator
from itertools import starmap
from operator import attrgetter

import msgspec

from journal.errors import JournalError
from journal.failures import failure_of, has_patch
from journal.records import ContractRecord
from reports.cells import broken, classes_of
from reports.figures import CLASSES
from reports.layout.spreadsheet import render_csv
from reports.layout.svg import svg_file
from reports.plots import build_plots
from reports.runs import ReportedRun, verdict
from reports.summary import Report
from reports.wording import corpus

_KEY = ("run_id", "task", "model", "condition", "seed", "solver")
_RECORDED = (
    *("service", "language", "kind", "status", "reason"),
    *("baseline_passed", "acceptance_passed", "tests_passed", "contract"),
    *("contract_write", "contract_edit", "gate_failures", "turns", "seconds", "finished"),
    *("scaffold", "model_version", "sandbox", "task_hash", "attempt_hash", "scoring_hash"),
)
_USAGE = ("calls", "input_tokens", "output_tokens", "cost_usd")
_VERSIONS = ("driftbench", "scorer", "specmatic")


def render_json(report: Report) -> str:
    return json.dumps(msgspec.to_builtins(report.figures), indent=2) + "\n"


def _matches_csv(report: Report) -> str:
    def row(run: ReportedRun, other: ReportedRun) -> tuple[object, ...]:
        assert run.record and other.record
        key = run.set, run.task, run.subject.label, run.condition, run.seed
        sides = verdict(run.record), verdict(other.record)
        return *key, run.record.run_id, other.subject.label, other.record.run_id, *sides

    columns = ("set", "task", "model", "condition", "seed", "run_id", "other_model", "other_run_id")
    return render_csv((*columns, "verdict", "other_verdict"), starmap(row, report.matches))


def render_runs_csv(report: Report) -> str:
    if report.matches:
        return _matches_csv(report)
    columns = (
        *_KEY,
        *("control", "standing", "broken", *CLASSES, "new_surface"),
        *_RECORDED,
        *_USAGE,
        *(f"{part}_version" for part in _VERSIONS),
        *("settings", "set", "corpus", "failure", "has_patch", "cut_off", "specmatic", "rules"),
    )
    return render_csv(columns, _rows(report))


def _rows(report: Report) -> Iterator[tuple[object, ...]]:
    key, recorded, usage = (attrgetter(*names) for names in (_KEY, _RECORDED, _USAGE))
    settings = {
        (folder, label): json.dumps(model.settings, sort_keys=True)
        for folder, plan in report.plans.items()
        for label, model in (plan.models.items() if plan else ())
    }
    for run in (run for runs in report.runs for run in runs):
        if not (record := run.record):
            continue
        classes = classes_of(record)
        # The plan describes today's versions, which a stale or outdated run did not have.
        plan = report.plans[run.folder] if run.state in ("scored", "unscored") else None
        yield (
            *key(record),
            run.subject.control,
            run.state,
            broken(record) if run.state == "scored" and record.tests_passed else None,
            *(name in classes for name in CLASSES),
            " ".join(sorted(classes_of(record, "new"))),
            *recorded(record),
            *usage(record.usage),
            *(plan and plan.versions.get(part) for part in _VERSIONS),
            plan and settings.get((run.folder, record.model)),
            *(run.set, record.corpus, failure_of(record), has_patch(record)),
            *(record.cut_off or 0, record.specmatic, _rules(record)),
        )


def _rules(record: ContractRecord) -> str:
    published = (f for f in record.findings if f.surface == "published")
    return " ".join(sorted({f"{f.drift_class}:{f.rule}" for f in published}))


def render_svg(report: Report, name: str | None = None) -> str:
    """The named plot, or else the report's first."""
    plots = build_plots(report.figures, links=False)
    if not plots:
        raise JournalError("There is no run to draw yet; `driftbench run` makes some.")
    if name and name not in plots:
        raise JournalError(f'This report has no figure "{name}"; choose from {", ".join(plots)}.')
    provenance = json.dumps(msgspec.to_builtins(report.figures.provenance))
    return svg_file(plots[name or next(iter(plots))], provenance, corpus(report.figures))
