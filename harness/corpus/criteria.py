"""A task, as the evaluator takes it."""

from collections.abc import Iterable

from msgspec.structs import replace

from contract_scoring.scoring import SCORER_VERSION
from contract_scoring.sidecar import SPECMATIC_VERSION
from harness.corpus.task import Service, Task
from harness.evaluation.criteria import Criteria, Version
from harness.steps.kinds import ContractInputs, in_order
from harness.steps.runner import StepRunner
from journal.records import digest


def service_criteria(service: Service) -> Criteria:
    """The service before any task, held to its published contract."""
    return Criteria(
        base=Version(service.environment, service.source),
        inputs=ContractInputs(
            name=service.contract_path,
            published=service.contract,
            oracle=service.contract,
            examples=tuple(service.examples.items()),
            credentials=tuple(sorted(service.credentials.items())),
            roles=in_order(service.roles),
            scenarios=tuple(service.scenarios.items()),
        ),
        is_protected=service.runtime.is_protected,
    )


def task_criteria(task: Task) -> Criteria:
    before = service_criteria(task.service)
    examples = tuple((f"task/{name}", text) for name, text in task.examples.items())
    return Criteria(
        base=before.base,
        solution=Version(task.environment, task.solved),
        inputs=replace(
            before.inputs,
            oracle=task.oracle,
            task_examples=examples,
            task_scenarios=tuple(task.scenarios.items()),
        ),
        baseline_tests=task.baseline_tests,
        acceptance_tests=tuple(filter(task.service.runtime.is_test_file, task.acceptance)),
        acceptance_files=task.acceptance,
        is_protected=before.is_protected,
    )


def prepare_environments(tasks: Iterable[Task], steps: StepRunner) -> None:
    both = (one for task in tasks for one in (task.service.environment, task.environment))
    for environment in dict.fromkeys(both):
        steps.executor.prepare(environment)


def scoring_hash(task: Task, sandbox: str) -> str:
    """Over all that can change a verdict on the same patch."""
    service = task.service
    return digest(
        task_criteria(task).inputs,
        task.baseline_tests,
        task.acceptance,
        task.reference.changes,  # it decides the expected test ids and which probes count
        service.environment,
        task.environment,
        service.runtime.digest,
        sandbox,
        SCORER_VERSION,
        SPECMATIC_VERSION,
    )
