"""Decides, from a plan and a journal, which runs are still to do."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Generic

from msgspec.structs import replace

from harness.errors import InputError
from harness.scheduling.policy import room_for_reply
from journal.plan import Cell, Plan, PlannedModel, PlannedTask, read_plan
from journal.reader import R, read_journal
from journal.records import digest
from journal.standing import RunKey, SortedRuns, sort_runs
from providers.protocol import ModelSettings

_SAMPLING = {"temperature", "top_p", "output_limit", "thinking_budget", "reasoning_effort", "extra"}


def _identity(settings: ModelSettings) -> dict[str, object]:
    """What decides an attempt. A setting that is unset leaves no trace, so stored hashes hold."""
    chosen = settings.model_dump(include=_SAMPLING, exclude_none=True)
    if not settings.send_seed:
        chosen["send_seed"] = False
    if settings.api == "responses":
        chosen["api"] = settings.api
    return chosen


def planned_model(settings: ModelSettings, scaffold: str, solver: str = "fixed") -> PlannedModel:
    control = settings.provider == "control"
    return PlannedModel(
        model=settings.model,
        solver=solver,
        scaffold=scaffold,
        control=control,
        settings={} if control else _identity(settings),
        requests_per_day=settings.requests_per_day,
        context_size=None if control else settings.context_size or 0,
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
    for label in asked.models.keys() & earlier.models.keys():
        if (solver := earlier.models[label].solver) != asked.models[label].solver:
            raise InputError(
                f'{folder}: "{label}" already names a model run with the {solver} solver; '
                "use another name, or another --out."
            )
    tasks, models = _brought_up_to_date(earlier, asked)
    cells = {cell_key(cell): cell for cell in asked.cells}
    for cell in earlier.cells:
        again, model = cells.get(cell_key(cell)), models[cell.model]
        if again:
            kept = cell.seed_hashes if cell.attempt_hash == again.attempt_hash else {}
            seeds = tuple(sorted({*cell.seeds, *again.seeds}))
            cell = replace(again, seeds=seeds, seed_hashes=kept | again.seed_hashes)
        elif attempt_hash("", model) != attempt_hash("", earlier.models[cell.model]):
            # Otherwise one label would mix two temperatures.
            current = attempt_hash(tasks[cell.task].task_hashes[cell.condition], model)
            cell = replace(cell, attempt_hash=current, seed_hashes={})
        cells[cell_key(cell)] = cell
    return replace(
        asked,
        tasks=tasks,
        models=models,
        cells=tuple(cells.values()),
        parked={label: why for label, why in earlier.parked.items() if label not in asked.models},
    )


def _brought_up_to_date(
    earlier: Plan, asked: Plan
) -> tuple[dict[str, PlannedTask], dict[str, PlannedModel]]:
    """A new scorer, sandbox or scaffold also outdates what this command does not name."""

    def scoring(plan: Plan) -> tuple[object, ...]:
        return plan.sandbox, plan.versions.get("scorer"), plan.versions.get("specmatic")

    tasks = earlier.tasks
    if scoring(earlier) != scoring(asked):
        tasks = {name: replace(task, scoring_hash="unknown") for name, task in tasks.items()}
    old, new = earlier.versions.get("scaffold"), asked.versions.get("scaffold", "")
    models = {
        label: replace(model, scaffold=new) if model.scaffold == old else model
        for label, model in earlier.models.items()
    }
    return tasks | asked.tasks, models | asked.models


def leave_out(plan: Plan, reasons: Mapping[tuple[str, str], str]) -> Plan:
    """Leave each (task, model) out in every condition, or conditions could not be compared."""
    cells = (replace(c, left_out=reasons.get((c.task, c.model), c.left_out)) for c in plan.cells)
    return replace(plan, cells=tuple(cells))


def lack_of_room(prompt_tokens: int, settings: ModelSettings, context: int) -> str | None:
    """Why a first prompt of this size cannot be given a fair try, if it cannot."""
    needed = prompt_tokens + room_for_reply(prompt_tokens, settings.output_limit)
    if needed <= context:
        return None
    return (
        f"its prompt of about {prompt_tokens} tokens leaves no room for a reply in "
        f"the context of {context}; raise context_size to {needed} or more"
    )


def too_large(
    cells: Iterable[Cell], settings: ModelSettings, context: int
) -> dict[tuple[str, str], str]:
    own = sorted((c for c in cells if c.model == settings.title), key=lambda c: c.prompt_tokens)
    return {
        (cell.task, cell.model): reason
        for cell in own
        if (reason := lack_of_room(cell.prompt_tokens, settings, context))
    }


def key_of(record: R) -> RunKey:
    return RunKey(record.task, record.model, record.condition, record.seed)


@dataclass(frozen=True)
class Work(Generic[R]):
    plan: Plan  # merged with the folder's
    standing: SortedRuns[R]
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
