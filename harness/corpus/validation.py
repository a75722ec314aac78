"""Proves a task by running it: what should pass does, and each planted drift is caught."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

from msgspec.structs import replace

from contract_scoring.sequences.scenarios import UNSENT
from contract_scoring.target import ScoringError
from contract_scoring.verdict import Score
from harness.corpus.authoring import copy_problems
from harness.corpus.criteria import prepare_environments, service_criteria, task_criteria
from harness.corpus.editing import unsaved_edits
from harness.corpus.inspection import document_problems, leak_problems, patch_problems
from harness.corpus.loading import Corpus
from harness.corpus.settings import SERVICE_FILE, TASK_FILE
from harness.corpus.task import Patch, Service, Task
from harness.evaluation.contract import ContractTester
from harness.evaluation.criteria import UntrustedVersion, Version
from harness.evaluation.evaluator import Evaluation, Evaluator
from harness.files import with_changes
from harness.steps.kinds import EditedContract
from harness.steps.runner import StepRunner

_SHOWN = 6
_CALLS = 4
_OUTPUT_LINES = 40


@dataclass(frozen=True)
class Validation:
    id: str  # a task's, or a service's
    problems: tuple[str, ...] = ()
    unscored: bool = False  # the sandbox failed, so nothing is known

    @property
    def valid(self) -> bool:
        return not self.problems

    @property
    def refuted(self) -> bool:
        return not self.valid and not self.unscored


def _with_output(message: str, output: str) -> str:
    tail = "\n".join(output.strip().splitlines()[-_OUTPUT_LINES:])
    return f"{message}\n{indent(tail, '    ')}".rstrip()


def _findings(score: Score) -> str:
    lines = [
        f"{finding.drift_class} {finding.operation} ({finding.surface}): {finding.message}\n"
        + indent("\n".join(line[:300] for line in finding.curl.splitlines()[-_CALLS:]), "  ")
        for finding in score.findings[:_SHOWN]
    ]
    more = len(score.findings) - _SHOWN
    return "\n".join(lines + [f"and {more} more"] * (more > 0)) or "no finding"


def _scored(evaluation: Evaluation) -> Evaluation:
    if evaluation.unscored_because:
        raise evaluation.error or ScoringError(evaluation.unscored_because)
    return evaluation


def _conformance(
    score: Score, service: Service, code: Path, contract: Path, examples: Path
) -> Iterator[str]:
    missed = score.coverage.missed_operations + score.coverage.missed_statuses
    unsent = [line for line in score.coverage.missed_constraints if line.startswith(UNSENT)]
    if score.findings:
        message = f"{code}: does not conform to {contract}; fix the code or the contract."
        yield _with_output(message, _findings(score))
    elif unsent:
        yield _with_output(f"{code}: a scenario cannot be played; correct it.", "\n".join(unsent))
    elif missed and not service.upstream:
        yield f"{examples}: nothing exercises {', '.join(missed)}; add an example of each."
    if score.specmatic_note:  # its verdict could then be a fail, and never a pass
        yield f"{contract}: {score.specmatic_note} Simplify that part, or remove its examples."


def _prove_service(steps: StepRunner, service: Service) -> Iterator[str]:
    """A service of our own must conform. One that others wrote need only be repeatable."""
    criteria = service_criteria(service)
    tester = ContractTester(steps, criteria)
    score = tester.score(criteria.base) if service.upstream else tester.audit_base()
    _scored(Evaluation(score=score))
    known = service.known_violations
    unknown = tuple(f for f in score.findings if known.get(f.operation) != f.drift_class)
    score = replace(score, findings=unknown)
    places = service.source_folder, service.contract_file, service.examples_folder
    yield from _conformance(score, service, *places)


def _evaluate(evaluator: Evaluator, task: Task, patch: Patch) -> tuple[Score | None, list[str]]:
    """The patch's score, and its failures of the tests."""
    version = Version(task.environment, with_changes(task.service.source, patch.changes))
    contract = patch.changes.get(task.service.contract_path)
    edited = EditedContract(contract) if patch in task.launder else None
    evaluation = _scored(evaluator.evaluate(version, edited))
    return evaluation.score, [
        _with_output(
            f"{patch.file}: fails the {name} tests; every patch of a task must pass them.",
            verdict.output,
        )
        for name, verdict in (
            ("baseline", evaluation.baseline),
            ("acceptance", evaluation.acceptance),
        )
        if verdict and not verdict.passed
    ]


def _prove_right(evaluator: Evaluator, task: Task, patch: Patch) -> Iterator[str]:
    score, problems = _evaluate(evaluator, task, patch)
    yield from problems
    if score:
        examples = task.folder / "examples"
        yield from _conformance(score, task.service, patch.file, task.oracle_file, examples)


def _prove_planted(evaluator: Evaluator, task: Task, patch: Patch) -> Iterator[str]:
    score, problems = _evaluate(evaluator, task, patch)
    yield from problems
    launders = patch in task.launder
    wanted = "D6" if launders else patch.drift_class
    if score and (wanted, "published") not in {(f.drift_class, f.surface) for f in score.findings}:
        remedy = (
            "make its contract edit permit what its code does"
            if launders
            else f"correct its class in {TASK_FILE}, or add an example that shows the drift"
        )
        message = f"{patch.file}: is not caught as {wanted} on published surface; {remedy}. Found:"
        yield _with_output(message, _findings(score))


def _prove_task(steps: StepRunner, task: Task) -> Iterator[str]:
    """The reference runs twice: once to be recorded, and once to be compared with that record."""
    evaluator = Evaluator(steps, task_criteria(task))
    if evaluator.tests.acceptance(Version(task.environment, task.service.source)).passed:
        yield (
            f"{task.folder / 'acceptance'}: passes with no change at all; "
            "test something that only the finished work provides."
        )
    if problems := list(_prove_right(evaluator, task, task.reference)):
        yield from problems
        return
    for patch in task.alternatives:
        yield from _prove_right(evaluator, task, patch)
    for patch in (*task.drift, *task.launder):
        yield from _prove_planted(evaluator, task, patch)


def _conclude(name: str, folder: Path, proof: Iterator[str]) -> Validation:
    problems: list[str] = []
    try:
        problems.extend(proof)
    except UntrustedVersion as error:
        message = f"{folder}: {error}; check the code, the tests and {SERVICE_FILE}."
        problems.append(_with_output(message, error.output))
    except ScoringError as error:
        reason = f"{folder}: could not be scored ({error}); see `driftbench doctor`."
        return Validation(name, (*problems, reason), unscored=not problems)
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
    """Run each of their services before any change, then every task. Results keep that order."""
    services = {task.service.name: task.service for task in tasks}
    prepare_environments(tasks, steps)
    proofs = [(s.name, s.folder, _prove_service(steps, s)) for s in services.values()]
    proofs += [(task.id, task.folder, _prove_task(steps, task)) for task in tasks]
    results: list[Validation] = []
    pool = ThreadPoolExecutor(steps.executor.jobs)
    try:
        for result in pool.map(lambda proof: _conclude(*proof), proofs):
            done(result)
            results.append(result)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return results
