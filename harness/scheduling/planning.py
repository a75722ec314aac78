"""Decides, from a plan and a journal, which runs are still to do."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Generic

from msgspec.structs import replace

from harness.errors import InputError
from journal.plan import Cell, Plan, PlannedModel, read_plan
from journal.reader import R, read_journal
from journal.records import digest
from journal.standing import RunKey, Standing, sort_runs
from providers.protocol import ModelSettings

_SAMPLING = {"temperature", "output_limit", "thinking_budget"}


def planned_model(settings: ModelSettings, scaffold: str, solver: str = "fixed") -> PlannedModel:
    control = settings.provider == "control"
    return PlannedModel(
        model=settings.model,
        solver=solver,
        scaffold=scaffold,
        control=control,
        settings={} if control else settings.model_dump(include=_SAMPLING, exclude_none=True),
        requests_per_day=settings.requests_per_day,
    )


def attempt_hash(task_hash: str, model: PlannedModel, replayed: object = None) -> str:
    """`replayed` is whatever stands in for a model: a control's patch, or a prediction."""
    return digest(task_hash, model.model, model.scaffold, model.settings, replayed)


def cell_key(cell: Cell) -> tuple[str, str, str]:
    return cell.task, cell.model, cell.condition


def merge(folder: Path, asked: Plan) -> Plan:
    """The folder's plan after this command: what it asks for, and what earlier ones did."""
    earlier = read_plan(folder)
    if earlier is None:
        return asked
    if earlier.suite != asked.suite:
        raise InputError(
            f'{folder}: holds the "{earlier.suite}" suite; give each suite an --out of its own.'
        )
    changed: set[str] = set()
    for label in asked.models.keys() & earlier.models.keys():
        before, now = earlier.models[label], asked.models[label]
        if before.solver != now.solver:
            raise InputError(
                f'{folder}: "{label}" already names a model run with the {before.solver} solver; '
                "use another name, or another --out."
            )
        if attempt_hash("", before) != attempt_hash("", now):
            changed.add(label)
    tasks = earlier.tasks | asked.tasks
    cells = {cell_key(cell): cell for cell in asked.cells}
    for cell in earlier.cells:
        if again := cells.get(cell_key(cell)):
            cells[cell_key(cell)] = replace(again, seed_hashes=cell.seed_hashes | again.seed_hashes)
            continue
        # Otherwise one label would mix two temperatures.
        if cell.model in changed:
            task_hash = tasks[cell.task].task_hashes[cell.condition]
            current = attempt_hash(task_hash, asked.models[cell.model])
            cell = replace(cell, attempt_hash=current, seed_hashes={})
        cells[cell_key(cell)] = cell
    return replace(
        asked,
        tasks=tasks,
        models=earlier.models | asked.models,
        cells=tuple(cells.values()),
        parked={label: why for label, why in earlier.parked.items() if label not in asked.models},
    )


def leave_out(plan: Plan, reasons: Mapping[tuple[str, str], str]) -> Plan:
    """Leave each (task, model) out in every condition, or conditions could not be compared."""
    cells = (replace(c, left_out=reasons.get((c.task, c.model), c.left_out)) for c in plan.cells)
    return replace(plan, cells=tuple(cells))


def too_large(cells: Iterable[Cell], label: str, context: int) -> dict[tuple[str, str], str]:
    return {
        (cell.task, label): (
            f"its prompt of about {cell.prompt_tokens} tokens does not fit "
            f"the context of {context}; raise context_size"
        )
        for cell in cells
        if cell.model == label and cell.prompt_tokens >= context
    }


def key_of(record: R) -> RunKey:
    return RunKey(record.task, record.model, record.condition, record.seed)


@dataclass(frozen=True)
class Work(Generic[R]):
    plan: Plan  # merged with the folder's
    standing: Standing[R]
    asked: int  # how many runs the command names
    to_do: dict[RunKey, R | None]  # in order, each with the record that needs scoring again
    stale: int  # and not to be redone


def find_work(folder: Path, asked: Plan, shape: type[R], *, redo_stale: bool) -> Work[R]:
    plan = merge(folder, asked)
    standing = sort_runs(folder, read_journal(folder, shape, asked.suite), plan)
    order = {cell_key(cell): (place, set(cell.seeds)) for place, cell in enumerate(asked.cells)}

    def is_asked(key: RunKey) -> bool:
        return key[:3] in order and key.seed in order[key[:3]][1]

    def is_free(label: str) -> bool:
        return asked.models[label].control or asked.models[label].solver == "predictions"

    stale = list(filter(is_asked, map(key_of, standing.stale)))
    redone = [key for key in stale if redo_stale or is_free(key.model)]
    found: dict[RunKey, R | None] = dict.fromkeys(standing.pending + redone)
    found |= {key_of(record): record for record in standing.unscored + standing.outdated}
    # Seed outermost, so that a matrix stopped halfway is still balanced.
    keys = sorted(filter(is_asked, found), key=lambda key: (key.seed, order[key[:3]][0]))
    return Work(
        plan=plan,
        standing=standing,
        asked=sum(len(cell.seeds) for cell in asked.cells),
        to_do={key: found[key] for key in keys},
        stale=len(stale) - len(redone),
    )
