"""One run, top to bottom: prepare, attempt, evaluate, record."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec

from contract_scoring.target import ScoringError
from harness.corpus.criteria import task_criteria
from harness.corpus.task import Task
from harness.evaluation.criteria import Version
from harness.evaluation.evaluator import Evaluation, Evaluator
from harness.files import changes_between, with_changes
from harness.matrix.evidence import artifacts_of, with_evaluation
from harness.matrix.feedback import feedback
from harness.matrix.solver import Solver, SolverInput
from harness.sandbox.protocol import Environment, Files
from harness.scheduling.suite import Result, Run
from harness.steps.kinds import EditedContract
from harness.steps.runner import StepRunner
from journal.artifacts import TRANSCRIPT, agent_artifacts, artifact_path, read_changes
from journal.records import ContractRecord
from journal.replies import SavedReplies
from scaffold.conditions import CONDITIONS
from scaffold.prompt import Failure, TaskView


def perform(
    run: Run[ContractRecord], task: Task, solver: Solver, steps: StepRunner
) -> Result[ContractRecord]:
    view = task.view(CONDITIONS[run.key.condition])
    evaluator = Evaluator(steps, task_criteria(task))
    assignment = SolverInput(
        task_id=task.id,
        seed=run.key.seed,
        view=view,
        service=task.service,
        conversation=run.conversation,
        check=partial(_check, task.environment, view, evaluator),
        saved=SavedReplies(run.folder, run.header["run_id"], run.header["attempt_hash"]),
        stopping=run.stopping,
        client=run.client,
    )
    try:
        solution = solver.solve(assignment)
    except ScoringError as error:  # no patch is kept, so the next `run` goes on with the attempt
        record = ContractRecord(**run.header, status="unscored")
        record = with_evaluation(record, task, Evaluation(error=error), evaluator.sandbox)
        return Result(record, assignment.artifacts)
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
    result = _evaluated(record, task, view, attempt.files, evaluator)
    artifacts = {**result.artifacts, **assignment.artifacts}
    return Result(result.record, artifacts, task.instruction, solution.log)


def rescore(
    folder: Path, previous: ContractRecord, scoring_hash: str, task: Task, steps: StepRunner
) -> Result[ContractRecord]:
    """Judge the stored patch again. The attempt's own facts and transcript carry over."""
    view = task.view(CONDITIONS[previous.condition])
    files = with_changes(view.files, read_changes(folder, previous) or {})
    reason = previous.reason if previous.status == "scored" else ""
    record = msgspec.structs.replace(previous, scoring_hash=scoring_hash, reason=reason)
    result = _evaluated(record, task, view, files, Evaluator(steps, task_criteria(task)))
    paths = [artifact_path(folder, previous, TRANSCRIPT), *agent_artifacts(folder, previous)]
    kept = {path.name: path.read_bytes() for path in paths if path}
    return replace(result, artifacts={**result.artifacts, **kept})


def evaluate_files(
    environment: Environment, view: TaskView, files: Files, evaluator: Evaluator
) -> Evaluation:
    return evaluator.evaluate(Version(environment, files), _edited(view, files))


def _edited(view: TaskView, files: Files) -> EditedContract | None:
    contract = files.get(view.contract_path)
    is_edited = view.condition.may_edit and contract != view.files[view.contract_path]
    return EditedContract(contract) if is_edited else None


def _check(
    environment: Environment, view: TaskView, evaluator: Evaluator, files: Files
) -> Failure | None:
    if not view.condition.gated:  # if the baseline tests pass, these are almost surely the last
        evaluator.run_ahead(Version(environment, files), _edited(view, files))
    return feedback(evaluator, view.condition, files)


def _evaluated(
    record: ContractRecord, task: Task, view: TaskView, files: Files, evaluator: Evaluator
) -> Result[ContractRecord]:
    evaluation = evaluate_files(task.environment, view, files, evaluator)
    record = with_evaluation(record, task, evaluation, evaluator.sandbox)
    return Result(record, artifacts_of(view.files, changes_between(view.files, files), evaluation))
