"""Scores a folder's stored patches again, with no model, and says which verdicts differ."""

from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from harness.errors import InputError
from harness.matrix.evidence import describe
from harness.matrix.plan import SUITE, refresh
from harness.matrix.run import rescore
from harness.matrix.suite import prepare_tasks
from harness.matrix.verdicts import verdict_in_words
from harness.scheduling.events import Finished, Listener, Notice, Started
from harness.scheduling.scheduler import now, title_of
from harness.scheduling.threads import StopSignal, run_lanes
from harness.steps.opening import SandboxOptions
from journal.artifacts import CHANGES, artifact_path
from journal.plan import PLAN, read_plan, write_plan
from journal.reader import read_journal
from journal.records import ContractRecord
from journal.standing import sort_runs
from journal.writer import JournalWriter


class ChangedVerdict(Struct, frozen=True):
    run_id: str
    run: str
    before: str
    after: str


@dataclass
class Rescoring:
    rescored: int = 0
    unscored: int = 0
    skipped: int = 0  # stale, with no stored patch, or of a task that was not found
    interrupted: bool = False
    differences: list[ChangedVerdict] = field(default_factory=list)


def rescore_folder(
    folder: Path, task_dir: Path | None, sandbox_options: SandboxOptions, listen: Listener
) -> Rescoring:
    def announce(text: str) -> None:
        listen(Notice(text))

    if not (folder / PLAN).is_file():
        raise InputError(f"{folder}: holds no {PLAN}; name the folder that `--out` wrote.")
    # Stored patches may come from anywhere, whatever their records claim.
    with JournalWriter(folder) as writer, sandbox_options.open(announce, trusted=False) as steps:
        journal, stored = read_journal(folder, ContractRecord, SUITE), read_plan(folder)
        assert stored is not None
        for warning in (*writer.warnings, *journal.warnings):
            announce(f"warning: {warning}")
        task_dir = task_dir or (Path(stored.task_dir) if stored.task_dir else None)
        plan, tasks = refresh(stored, task_dir, steps.executor.kind)
        if missing := sorted(plan.tasks.keys() - tasks.keys()):
            message = f"the corpus has no task {', '.join(missing[:3])}; pass its --task-dir."
            if not tasks:
                raise InputError(f"{folder}: {message}")
            announce(f"warning: {message}")
        standing = sort_runs(folder, journal, plan)
        records = [
            record
            for record in standing.unscored + standing.outdated + standing.scored
            if record.task in tasks and artifact_path(folder, record, CHANGES)
        ]
        summary, stop_signal = Rescoring(skipped=len(journal.latest) - len(records)), StopSignal()

        def again(before: ContractRecord) -> None:
            scoring_hash = plan.tasks[before.task].scoring_hash
            result = rescore(folder, before, scoring_hash, tasks[before.task], steps)
            after = replace(result.record, finished=now())
            scored = after.status == "scored"
            with stop_signal.recording() as allowed:
                if not allowed:
                    return
                # A fault of today does not unseat a verdict that still stands.
                if scored or before.status != "scored":
                    writer.append(after, result.artifacts)
                summary.rescored += scored
                summary.unscored += not scored
                if scored and verdict_in_words(before) != verdict_in_words(after):
                    summary.differences.append(
                        ChangedVerdict(
                            after.run_id,
                            title_of(after),
                            verdict_in_words(before),
                            verdict_in_words(after),
                        )
                    )
            outcome = describe(after) if scored else f"unscored: {after.reason}"
            listen(Finished(after.run_id, title_of(after), outcome))

        prepare_tasks((tasks[task] for task in {r.task: r for r in records}), steps)
        write_plan(folder, plan)
        listen(Started(len(records), 0))
        run_lanes([(steps.executor.jobs + 1, records)], again, stop_signal, listen)
    summary.interrupted = stop_signal.interrupted
    summary.differences.sort(key=lambda difference: difference.run)
    return summary
