"""What any suite's report says of its folder: how whole it is, and what produced it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from harness.scheduling.status import status_of
from journal.reader import R
from journal.standing import SortedRuns
from reports.layout.table import Table
from reports.layout.text import counted, listed
from suites.document import FoldedText, Section


def by_model(records: Sequence[R]) -> dict[str, list[R]]:
    """Models before controls, each by name, so that a report never depends on the order of runs."""
    groups: dict[str, list[R]] = defaultdict(list)
    for record in sorted(records, key=lambda r: (r.control, r.model, r.task, r.seed)):
        groups[record.model].append(record)
    return dict(groups)


def cautions(standing: SortedRuns[R], suite: str) -> Iterator[str]:
    status = status_of(standing, [])
    if status.pending:
        yield (
            f"Incomplete: {counted(status.pending, 'run')} pending and in no figure. "
            f"Repeat the `driftbench {suite} run` command to finish."
        )
    for reason in status.reasons:
        yield f"In no figure: {reason}."
    for model in status.models:
        if model.parked and model.pending:
            yield f"{model.model} is parked: {model.parked.rstrip('.')}."
    groups = by_model(standing.scored)
    for label, records in groups.items():
        for reason, count in Counter(r.reason for r in records if r.reason).items():
            yield f"{label}: in {count} of {counted(len(records), 'run')} {reason}."
        if len(served := sorted({r.model_version for r in records if r.model_version})) > 1:
            yield f"{label} mixes served versions ({listed(served)})."
    if len({frozenset(r.task for r in records) for records in groups.values()}) > 1:
        yield "The models answered different tasks, so their figures cannot be set side by side."
    if groups and all(record.control for record in standing.scored):
        yield f"Only controls ran. For a model: `driftbench {suite} run --models ollama:NAME`."
    yield from standing.warnings


def provenance(standing: SortedRuns[R]) -> Section:
    plan = standing.plan
    rows = []
    for label, records in by_model(standing.scored).items():
        settings = plan.models[label].settings if plan and label in plan.models else {}
        served = listed(sorted({r.model_version[:24] for r in records if r.model_version}))
        set_up = ", ".join(f"{name} {value}" for name, value in settings.items())
        rows.append((label, served, set_up, str(len(records))))
    versions = ", ".join(f"{name} {v}" for name, v in plan.versions.items()) if plan else ""
    table = Table("Models", ("model", "served version", "settings", "runs"), rows, labels=3)
    return Section("Provenance", "Provenance", versions, details=[FoldedText("Models", table)])
