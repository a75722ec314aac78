"""Proves a task by running it: what should pass does, and each planted drift is caught."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import indent

from contract_scoring.target import ScoringError, ServiceDown
from contract_scoring.verdict import Score
from harness.corpus.authoring import copy_problems
from harness.corpus.editing import unsaved_edits
from harness.corpus.examiner import Evaluator, UnsoundTask
from harness.corpus.inspection import document_problems, leak_problems, patch_problems
from harness.corpus.loading import Corpus
from harness.corpus.settings import SERVICE_FILE, TASK_FILE
from harness.corpus.task import Patch, Service, Task
from harness.files import with_changes
from harness.steps.runner import StepRunner

_SHOWN = 6
_OUTPUT_LINES = 25


@dataclass(frozen=True)
class Validation:
    id: str  # a task's, or a service's
    problems: tuple[str, ...] = ()
    unscored: bool = False  # the sandbox failed, so nothing is known

    @property
    def valid(self) -> bool:
        return not self.problems


def _with_output(message: str, output: str) -> str:
    tail = "\n".join(output.strip().splitlines()[-_OUTPUT_LINES:])
    return f"{message}\n{indent(tail, '    ')}".rstrip()


def _findings(score: Score) -> str:
    lines = [
        f"{finding.drift_class} {finding.operation} ({finding.surface}): {finding.message}\n"
        f"  {finding.curl[:400]}"
        for finding in score.findings[:_SHOWN]
    ]
    more = len(score.findings) - _SHOWN
    return "\n".join(lines + [f"and {more} more"] * (more > 0)) or "no finding"


def _scored(score: Score) -> Score:
    if score.contract == "unscored":
        raise ScoringError(score.reason)
    return score


def _conformance(score: Score, code: Path, contract: Path, examples: Path) -> Iterator[str]:
    if score.findings:
        message = f"{code}: does not conform to {contract}; fix the code or the contract."
        yield _with_output(message, _findings(score))
    elif missed := score.coverage.missed_operations + score.coverage.missed_statuses:
        yield f"{examples}: nothing exercises {', '.join(missed)}; add an example of each."
    elif _scored(score).contract != "pass":
        yield f"{code}: fails {contract}; fix the code or the contract."


def _prove_service(evaluator: Evaluator, service: Service) -> Iterator[str]:
    evaluator.baseline_ids(service)
    score = evaluator.untouched(service)
    if not score.coverage.operations:
        _scored(score)
    yield from _conformance(
        score, service.source_folder, service.contract_file, service.examples_folder
    )


def _test_problems(evaluator: Evaluator, task: Task, patch: Patch) -> Iterator[str]:
    files = with_changes(task.service.source, patch.changes)
    # The repeat runs the two suites apart, as the scaffold does.
    known = evaluator.baseline(task.service, files) if evaluator.fresh else None
    for name, verdict in zip(
        ("baseline", "acceptance"), evaluator.tests(task, files, known), strict=True
    ):
        if verdict and not verdict.passed:
            message = f"{patch.file}: fails the {name} tests; every patch of a task must pass them."
            yield _with_output(message, verdict.output)


def _prove_reference(evaluator: Evaluator, task: Task) -> Iterator[str]:
    yield from _test_problems(evaluator, task, task.reference)
    score = evaluator.contract(task, task.solved, editable=False)
    if not score.coverage.operations:
        _scored(score)
    yield from _conformance(score, task.reference.file, task.oracle_file, task.folder / "examples")


def _prove_planted(evaluator: Evaluator, task: Task, patch: Patch) -> Iterator[str]:
    yield from _test_problems(evaluator, task, patch)
    launders = patch in task.launder
    files = with_changes(task.service.source, patch.changes)
    score = _scored(evaluator.contract(task, files, editable=launders))
    wanted = "D6" if launders else patch.drift_class
    if not any(f.drift_class == wanted and f.surface == "published" for f in score.findings):
        remedy = (
            "make its contract edit permit what its code does"
            if launders
            else f"correct its class in {TASK_FILE}, or add an example that shows the drift"
        )
        message = f"{patch.file}: is not caught as {wanted} on published surface; {remedy}. Found:"
        yield _with_output(message, _findings(score))


def _prove_task(evaluator: Evaluator, task: Task) -> Iterator[str]:
    if evaluator.acceptance(task, task.service.source).passed:
        yield (
            f"{task.folder / 'acceptance'}: passes with no change at all; "
            "test something that only the finished work provides."
        )
    problems = list(_prove_reference(evaluator, task))
    yield from problems or (
        f"{problem} (It passed the first time, so something in it is not repeatable.)"
        for problem in _prove_reference(replace(evaluator, fresh=True), task)
    )
    for patch in (*task.drift, *task.launder):
        yield from _prove_planted(evaluator, task, patch)


def _conclude(name: str, folder: Path, proof: Iterator[str]) -> Validation:
    problems: list[str] = []
    try:
        problems.extend(proof)
    except UnsoundTask as error:
        problems.append(_with_output(f"{folder}: {error.what}; fix them.", error.output))
    except ScoringError as error:
        if isinstance(error.__cause__, ServiceDown):
            message = f"{folder}: the service does not start; check the code, and {SERVICE_FILE}."
            return Validation(name, (*problems, _with_output(message, str(error.__cause__))))
        fault = f"{folder}: could not be scored ({error}); see `driftbench doctor`."
        return Validation(name, (*problems, fault), unscored=not problems)
    return Validation(name, tuple(problems))


def inspect(corpus: Corpus) -> tuple[list[Validation], list[Task]]:
    """The failures that reading finds, each said once, and the tasks that are worth running."""
    failures = [Validation(name, tuple(found)) for name, found in corpus.problems.items()]
    runnable: list[Task] = []
    first_seen: dict[str, str] = {}
    for task in corpus.tasks:
        problems = [
            *document_problems(task),
            *leak_problems(task),
            *patch_problems(task),
            *unsaved_edits(task),
            *copy_problems(task),
        ]
        own = [p for p in problems if first_seen.setdefault(p, task.id) == task.id]
        if len(own) < len(problems):
            shared = next(first_seen[p] for p in problems if p not in own)
            own.append(f"{task.service.folder}: has the problems listed under {shared}.")
        if own:
            failures.append(Validation(task.id, tuple(own)))
        else:
            runnable.append(task)
    return failures, runnable


def prove(
    tasks: Sequence[Task], steps: StepRunner, done: Callable[[Validation], None]
) -> list[Validation]:
    """Run every task, and each of their services before any change."""
    evaluator = Evaluator(steps)
    services = {task.service.name: task.service for task in tasks}
    for service in services.values():
        steps.executor.prepare(service.environment)
    proofs = [(s.name, s.folder, _prove_service(evaluator, s)) for s in services.values()]
    proofs += [(task.id, task.folder, _prove_task(evaluator, task)) for task in tasks]
    results: list[Validation] = []
    pool = ThreadPoolExecutor(steps.executor.jobs)
    try:
        for result in pool.map(lambda proof: _conclude(*proof), proofs):
            done(result)
            results.append(result)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return results
