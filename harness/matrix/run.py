"""One run, top to bottom: attempt, test, score, record."""

from dataclasses import replace
from pathlib import Path
from typing import cast

import msgspec

from contract_scoring.target import ScoringFault
from harness.corpus.examiner import Examiner, TestVerdict, oracle_standard
from harness.corpus.task import Task
from harness.files import changes_between, with_changes
from harness.matrix.evidence import Verdicts, artifacts_of, with_verdicts
from harness.matrix.solver import Assignment, Solver
from harness.sandbox.protocol import Files
from harness.scheduling.suite import Result, Run
from journal.artifacts import TRANSCRIPT, artifact_path, read_changes
from journal.records import ContractRecord, digest
from journal.replies import SavedReplies
from scaffold.prompt import Brief, Condition
from scaffold.workspace import CONTRACT_WRITES


def perform(
    run: Run[ContractRecord], task: Task, solver: Solver, examiner: Examiner
) -> Result[ContractRecord]:
    brief = task.brief(cast("Condition", run.key.condition))
    assignment = Assignment(
        task_id=task.id,
        seed=run.key.seed,
        brief=brief,
        service=task.service,
        conversation=run.conversation,
        examiner=examiner,
        saved=SavedReplies(run.folder, run.header["run_id"], run.header["attempt_hash"]),
        stopping=run.stopping,
    )
    try:
        solution = solver.solve(assignment)
    except ScoringFault as fault:  # no patch is kept, so the next `run` goes on with the attempt
        unscored = Verdicts(editable=False, fault=str(fault))
        record = ContractRecord(**run.header, status="unscored")
        return Result(with_verdicts(record, task, unscored, examiner.steps.executor.kind))
    attempt = solution.attempt
    record = ContractRecord(
        **run.header,
        status="scored",
        reason=attempt.reason,
        contract_write=attempt.contract_write,
        turns=attempt.turns,
        gate_failures=attempt.gate_failures,
        leniencies=attempt.leniencies,
    )
    baseline = assignment.tested.get(digest(attempt.files))
    result = _judged(record, task, brief, attempt.files, examiner, baseline)
    return replace(result, instruction=task.instruction, log=solution.log)


def rescore(
    folder: Path, previous: ContractRecord, scoring_hash: str, task: Task, examiner: Examiner
) -> Result[ContractRecord]:
    """Judge the stored patch again. The attempt's own facts and transcript carry over."""
    brief = task.brief(cast("Condition", previous.condition))
    files = with_changes(brief.files, read_changes(folder, previous) or {})
    reason = previous.reason if previous.status == "scored" else ""
    record = msgspec.structs.replace(previous, scoring_hash=scoring_hash, reason=reason)
    result = _judged(record, task, brief, files, examiner)
    transcript = artifact_path(folder, previous, TRANSCRIPT)
    kept = {TRANSCRIPT: transcript.read_bytes()} if transcript else {}
    return replace(result, artifacts={**result.artifacts, **kept})


def _judged(
    record: ContractRecord,
    task: Task,
    brief: Brief,
    files: Files,
    examiner: Examiner,
    baseline: TestVerdict | None = None,
) -> Result[ContractRecord]:
    verdicts = Verdicts(editable=CONTRACT_WRITES[brief.condition] == "applied")
    try:
        verdicts.baseline, verdicts.acceptance = examiner.tests(task, files, baseline)
        if verdicts.baseline.passed:
            verdicts.score = examiner.contract(task, files, editable=verdicts.editable)
        elif verdicts.editable:
            verdicts.unused_edit = oracle_standard(task).judge_edit(files.get(brief.contract_path))
    except ScoringFault as fault:
        verdicts.fault = str(fault)
    record = with_verdicts(record, task, verdicts, examiner.steps.executor.kind)
    changes = changes_between(brief.files, files)
    return Result(record, artifacts_of(brief.files, changes, verdicts))
