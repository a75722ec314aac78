"""How far a folder has come, and what the rest will take."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from harness.scheduling.planning import cell_key, find_work
from journal.plan import Plan
from journal.reader import R
from journal.standing import RunKey, SortedRuns, cut_by_another_context
from providers.faults import Misconfigured, MissingKey
from providers.protocol import ModelSettings
from providers.registry import load_provider

# Until a model has runs of its own to go by.
ASSUMED_CALLS_PER_RUN = 1.5
ASSUMED_OUTPUT_TOKENS = 2000
ASSUMED_SHELL_CALLS = 15
ASSUMED_SHELL_TOKENS = 12_000  # of a call, which reads the whole dialogue again


class ModelStatus(Struct, frozen=True, kw_only=True):
    model: str
    done: int
    pending: int
    stale: int
    unscored: int
    to_rescore: int
    left_out: int
    calls_left: int
    tokens_left: int
    days_left: int | None  # None without `requests_per_day`
    parked: str | None
    resume_at: str | None


class Status(Struct, frozen=True, kw_only=True):
    done: int
    pending: int
    stale: int
    unscored: int
    to_rescore: int
    left_out: int
    models: tuple[ModelStatus, ...]
    reasons: tuple[str, ...]


def _reasons(standing: SortedRuns[R]) -> Iterable[str]:
    plan = standing.plan
    causes: list[str] = []
    for record in standing.stale:
        task = plan.tasks.get(record.task) if plan else None
        edited = not task or task.task_hashes.get(record.condition) != record.task_hash
        cause = f"{record.task} has changed" if edited else f"{record.model} is set up differently"
        if cut_by_another_context(record, plan):
            cause = f"another context_size cut {record.model} off"
        causes.append(f"stale, as {cause}; `run --redo-stale` attempts them again")
    causes += (f"unscored: {record.reason}" for record in standing.unscored)
    causes += (
        f"to rescore, as the scoring of {record.task} has changed; `run` does that with no model"
        for record in standing.outdated
    )
    for cell in plan.cells if plan else ():
        if cell.left_out:
            causes += [f"left out, {cell.task} for {cell.model}: {cell.left_out}"] * len(cell.seeds)
    return (f"{count} {cause}" for cause, count in Counter(causes).items())


def _model_status(standing: SortedRuns[R], label: str, to_attempt: list[RunKey]) -> ModelStatus:
    def count(runs: Iterable[R | RunKey]) -> int:
        return sum(run.model == label for run in runs)

    plan = standing.plan
    model = plan.models.get(label) if plan else None
    parked = plan.parked.get(label) if plan else None
    calls = tokens = 0
    used = [r.usage for r in standing.scored if r.model == label and r.usage.calls]
    made = sum(usage.calls for usage in used)
    if model and model.solver == "shell" and not model.control:
        spent = sum((usage.input_tokens or 0) + (usage.output_tokens or 0) for usage in used)
        guess = min(ASSUMED_SHELL_CALLS, int(str(model.settings["steps"])))
        calls = math.ceil((made / len(used) if used else guess) * count(to_attempt))
        tokens = round(calls * (spent / made if spent else ASSUMED_SHELL_TOKENS))
    elif plan and model and model.solver == "fixed" and not model.control:
        written = sum(usage.output_tokens or 0 for usage in used)
        assumed = ASSUMED_CALLS_PER_RUN if plan.suite == "contract" else 1
        per_run = made / len(used) if used else assumed
        per_call = written / made if written else ASSUMED_OUTPUT_TOKENS
        sizes = {cell_key(cell): cell.prompt_tokens for cell in plan.cells}
        prompts = [sizes.get(key[:3], 0) for key in to_attempt if key.model == label]
        calls = math.ceil(per_run * len(prompts))
        tokens = round(per_run * (sum(prompts) + per_call * len(prompts)))
    daily = model.requests_per_day if model else None
    return ModelStatus(
        model=label,
        done=count(standing.scored),
        pending=count(standing.pending),
        stale=count(standing.stale),
        unscored=count(standing.unscored),
        to_rescore=count(standing.outdated),
        left_out=count(standing.left_out),
        calls_left=calls,
        tokens_left=tokens,
        days_left=math.ceil(calls / daily) if daily else None,
        parked=parked.reason if parked else None,
        resume_at=parked.resume_at if parked else None,
    )


def _missing_keys(models: Iterable[ModelSettings]) -> list[str]:
    """Any other fault in the settings is raised. A matrix is often sized before there is a key."""
    missing, problems = [], []
    for settings in models:
        try:
            load_provider(settings)
        except MissingKey as fault:
            missing.append(f"to do before the run: {fault}")
        except Misconfigured as fault:
            problems.append(str(fault))
    if problems:
        raise Misconfigured("\n".join(problems))
    return missing


def forecast(
    folder: Path,
    plan: Plan,
    shape: type[R],
    models: Mapping[str, ModelSettings],
    *,
    redo_stale: bool,
) -> Status:
    """What running this plan would take. It writes nothing and calls no provider."""
    work = find_work(folder, plan, shape, redo_stale=redo_stale)
    to_attempt = [key for key, kept in work.to_do.items() if not kept]
    needed = {key.model for key in to_attempt}
    missing = _missing_keys(settings for label, settings in models.items() if label in needed)
    status = status_of(work.standing, to_attempt)
    return replace(status, reasons=(*status.reasons, *missing))


def status_of(standing: SortedRuns[R], to_attempt: list[RunKey]) -> Status:
    """The estimates are for the runs in `to_attempt`."""
    records = standing.scored + standing.unscored + standing.stale + standing.outdated
    labels = dict.fromkeys(
        [*(standing.plan.models if standing.plan else ()), *(r.model for r in records)]
    )
    return Status(
        done=len(standing.scored),
        pending=len(standing.pending),
        stale=len(standing.stale),
        unscored=len(standing.unscored),
        to_rescore=len(standing.outdated),
        left_out=len(standing.left_out),
        models=tuple(_model_status(standing, label, to_attempt) for label in labels),
        reasons=tuple(_reasons(standing)),
    )
