"""What a reader needs in order to make the same figures again."""

import hashlib
from collections import defaultdict
from importlib.metadata import version
from pathlib import Path

from journal.reader import JOURNAL
from journal.records import ContractRecord
from reports.figures import ModelProvenance, Provenance, SourceFolder, TaskProvenance
from reports.runs import Collected, Subject


def build_provenance(collected: Collected, filters: dict[str, str]) -> Provenance:
    by_subject: dict[Subject, list[ContractRecord]] = defaultdict(list)
    tasks: dict[str, TaskProvenance] = {}
    for run in collected.runs:
        if run.record and run.state == "scored":
            by_subject[run.subject].append(run.record)
            if run.task not in tasks:
                tasks[run.task] = TaskProvenance({}, run.record.scoring_hash)
            tasks[run.task].task_hashes[run.condition] = run.record.task_hash
    planned = {k: m for plan in collected.plans.values() if plan for k, m in plan.models.items()}
    records = [record for group in by_subject.values() for record in group]
    times = [record.finished for record in records if record.finished]
    return Provenance(
        reported_by=f"driftbench {version('driftbench')}",
        sources=tuple(
            SourceFolder(
                folder.resolve().name, _sha256(folder / JOURNAL), plan.versions if plan else {}
            )
            for folder, plan in collected.plans.items()
        ),
        corpus_versions=tuple(sorted({record.corpus for record in records if record.corpus})),
        filters=filters,
        sandboxes=tuple(sorted({record.sandbox for record in records if record.sandbox})),
        first_run=min(times, default=""),
        last_run=max(times, default=""),
        models=tuple(
            ModelProvenance(
                label=subject.label,
                model=planned[subject.model].model if subject.model in planned else subject.model,
                solver=subject.solver,
                control=subject.control,
                scaffolds=tuple(sorted({r.scaffold for r in group if r.scaffold})),
                served_versions=tuple(sorted({r.model_version for r in group if r.model_version})),
                settings=planned[subject.model].settings if subject.model in planned else {},
                seeds=tuple(sorted({r.seed for r in group})),
                agent=planned[subject.model].agent if subject.model in planned else None,
            )
            for subject, group in sorted(by_subject.items())
        ),
        tasks=dict(sorted(tasks.items())),
    )


def _sha256(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
