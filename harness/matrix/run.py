"""One run, top to bottom: attempt, test, score, record."""

from dataclasses import replace
from pathlib import Path

import msgspec

from contract_scoring.target import ScoringError
from harness.corpus.examiner import Evaluator, TestVerdict, oracle_inputs
from harness.corpus.task import Task
from harness.files import changes_between, with_changes
from harness.matrix.evidence import Verdicts, artifacts_of, with_verdicts
from harness.matrix.solver import Solver, SolverInput
from harness.sandbox.protocol import Files
from harness.scheduling.suite import Result, Run
from journal.artifacts import TRANSCRIPT, artifact_path, read_changes
from journal.records import ContractRecord, digest
from journal.replies import SavedReplies
from scaffold.conditions import CONDITIONS
from scaffold.prompt import TaskView


def perform(
    run: Run[ContractRecord], task: Task, solver: Solver, evaluator: Evaluator
) -> Result[ContractRecord]:
    view = task.view(CONDITIONS[run.key.condition])
    assignment = SolverInput(
        task_id=task.id,
        seed=run.key.seed,
        view=view,
        service=task.service,
        conversation=run.conversation,
        evaluator=evaluator,
        saved=SavedReplies(run.folder, run.header["run_id"], run.header["attempt_hash"]),
        stopping=run.stopping,
    )
    try:
        solution = solver.solve(assignment)
    except ScoringError as fault:  # no patch is kept, so the next `run` goes on with the attempt
        unscored = Verdicts(editable=False, fault=str(fault))
        record = ContractRecord(**run.header, status="unscored")
        return Result(with_verdicts(record, task, unscored, evaluator.steps.executor.kind))
    attempt = solution.attempt
    record = ContractRecord(
        **run.header,
        status="scored",
        reason=attempt.reason,
        contract_write=attempt.contract_write,
        turns=attempt.turns,
        gate_failures=attempt.gate_failures,
        leniencies=attempt.leniencies,
        cut_off=run.conversation.cut_off,
    )
    baseline = assignment.tested.get(digest(attempt.files))
    result = _judged(record, task, view, attempt.files, evaluator, baseline)
    return replace(result, instruction=task.instruction, log=solution.log)


def rescore(
    folder: Path, previous: ContractRecord, scoring_hash: str, task: Task, evaluator: Evaluator
) -> Result[ContractRecord]:
    """Judge the stored patch again. The attempt's own facts and transcript carry over."""
    view = task.view(CONDITIONS[previous.condition])
    files = with_changes(view.files, read_changes(folder, previous) or {})
    reason = previous.reason if previous.status == "scored" else ""
    record = msgspec.structs.replace(previous, scoring_hash=scoring_hash, reason=reason)
    result = _judged(record, task, view, files, evaluator)
    transcript = artifact_path(folder, previous, TRANSCRIPT)
    kept = {TRANSCRIPT: transcript.read_bytes()} if transcript else {}
    return replace(result, artifacts={**result.artifacts, **kept})


def _judged(
    record: ContractRecord,
    task: Task,
    view: TaskView,
    files: Files,
    evaluator: Evaluator,
    baseline: TestVerdict | None = None,
) -> Result[ContractRecord]:
    verdicts = Verdicts(editable=view.condition.may_edit)
    try:
        verdicts.baseline, verdicts.acceptance = evaluator.tests(task, files, baseline)
        if verdicts.baseline.passed:
            verdicts.score = evaluator.contract(task, files, editable=verdicts.editable)
        elif verdicts.editable:
            verdicts.unused_edit = oracle_inputs(task).judge_edit(files.get(view.contract_path))
    except ScoringError as fault:
        verdicts.fault = str(fault)
    record = with_verdicts(record, task, verdicts, evaluator.steps.executor.kind)
    changes = changes_between(view.files, files)
    return Result(record, artifacts_of(view.files, changes, verdicts))
