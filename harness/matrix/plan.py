"""The contract suite's plan: which cells there are, their order and their hashes."""

from collections.abc import Sequence
from importlib.metadata import version
from itertools import groupby, zip_longest
from pathlib import Path

from msgspec.structs import replace

from contract_scoring.scoring import SCORER_VERSION
from contract_scoring.sidecar import SPECMATIC_VERSION
from harness.corpus.criteria import scoring_hash
from harness.corpus.loading import read_corpus
from harness.corpus.selection import task_folders
from harness.corpus.task import Task
from harness.matrix.shell import ShellScaffold
from harness.matrix.solver import Solver
from harness.scheduling.planning import attempt_hash
from journal.plan import Cell, Plan, PlannedTask
from journal.records import digest
from providers.protocol import Prompt
from providers.tokens import estimate_tokens
from scaffold.conditions import CONDITIONS, Condition
from scaffold.prompt import SCAFFOLD, first_prompt

SUITE = "contract"


def _versions(tasks: Sequence[Task]) -> dict[str, str]:
    return {
        "corpus": ", ".join(sorted({task.service.corpus for task in tasks})),
        "driftbench": version("driftbench"),
        "scaffold": SCAFFOLD,
        "scorer": str(SCORER_VERSION),
        "specmatic": SPECMATIC_VERSION,
    }


def _task_hash(task: Task, condition: Condition) -> str:
    view = task.view(condition)
    # The gate's feedback is something that the model sees, and comes from these.
    gate = (task.service.examples, task.service.credentials) if condition.gated else None
    shown = sorted(view.shown or ())
    return digest(view.instruction, view.files, view.runtime, condition.name, gate, *shown)


def planned_task(task: Task, sandbox: str) -> PlannedTask:
    return PlannedTask(
        task_hashes={name: _task_hash(task, one) for name, one in CONDITIONS.items()},
        scoring_hash=scoring_hash(task, sandbox),
        service=task.service.name,
        language=task.service.runtime.language,
        kind=task.kind,
        set=task.set,
    )


def _tokens(prompt: Prompt) -> int:
    return estimate_tokens(prompt.system + prompt.user)


def _services_in_turn(tasks: Sequence[Task]) -> list[Task]:
    by_service = [list(group) for _, group in groupby(tasks, lambda task: task.service.name)]
    return [task for turn in zip_longest(*by_service) for task in turn if task]


def plan_matrix(
    tasks: Sequence[Task],
    solvers: Sequence[Solver],
    conditions: Sequence[Condition],
    seeds: range,
    sandbox: str,
    task_dir: Path | None,
    with_shipped: bool = False,
) -> Plan:
    planned = {task.id: planned_task(task, sandbox) for task in tasks}
    models = {solver.label: solver.planned for solver in solvers}
    cells: list[Cell] = []
    for task in _services_in_turn(tasks):
        for condition in conditions:
            fixed = _tokens(first_prompt(task.view(condition)))
            task_hash = planned[task.id].task_hashes[condition.name]
            cells += [
                Cell(
                    task=task.id,
                    model=solver.label,
                    condition=condition.name,
                    seeds=its_seeds,
                    attempt_hash=attempt_hash(task_hash, models[solver.label]),
                    seed_hashes={
                        seed: attempt_hash(task_hash, models[solver.label], replayed)
                        for seed in its_seeds
                        if (replayed := solver.replayed(task, condition, seed)) is not None
                    },
                    prompt_tokens=_tokens(solver.first_prompt(task, condition))
                    if isinstance(solver, ShellScaffold)
                    else fixed,
                )
                for solver in solvers
                if (its_seeds := solver.seeds(task, condition, seeds))
            ]
    return Plan(
        suite=SUITE,
        versions=_versions(tasks),
        sandbox=sandbox,
        tasks=planned,
        models=models,
        cells=tuple(cells),
        task_dir=str(task_dir.resolve()) if task_dir else None,
        with_shipped=with_shipped,
    )


def refresh(plan: Plan, task_dir: Path | None, sandbox: str) -> tuple[Plan, dict[str, Task]]:
    """A stored plan with the hashes of its tasks as they are now, and the tasks that were found."""
    folders = task_folders(task_dir, plan.with_shipped)
    tasks = read_corpus([folder for task, folder in folders.items() if task in plan.tasks]).whole()
    current = {task.id: planned_task(task, sandbox) for task in tasks}
    plan = replace(plan, tasks=plan.tasks | current, versions=_versions(tasks), sandbox=sandbox)
    return plan, {task.id: task for task in tasks}
