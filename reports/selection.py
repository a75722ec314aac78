"""Which runs a report counts, and what it calls their models. The folders are not changed."""

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from journal.errors import JournalError
from journal.records import ContractRecord
from journal.standing import RunKey, SortedRuns
from reports.layout.text import listed
from reports.ordering import CORE

Folder = SortedRuns[ContractRecord]


class Relabel(NamedTuple):
    old: str
    new: str
    folder: Path | None = None  # None for every folder


@dataclass(frozen=True)
class Selection:
    """An empty filter lets everything through. A model goes by its old label or its new one."""

    models: Sequence[str] = ()
    tasks: Sequence[str] = ()  # globs
    conditions: Sequence[str] = ()
    sets: Sequence[str] = ()
    seeds: range = range(0)
    labels: Sequence[Relabel] = ()

    def filters(self) -> dict[str, str]:
        names = ("models", "tasks", "conditions", "sets")
        chosen = {name: ",".join(getattr(self, name)) for name in names}
        chosen["seeds"] = f"{self.seeds[0]}-{self.seeds[-1]}" if self.seeds else ""
        return {name: text for name, text in chosen.items() if text}


EVERYTHING = Selection()


def set_of(folder: Folder, task: str, recorded: str = CORE) -> str:
    planned = folder.plan.tasks.get(task) if folder.plan else None
    return planned.set if planned else recorded


def _runs(folder: Folder) -> Iterable[ContractRecord | RunKey]:
    yield from folder.scored + folder.unscored + folder.stale + folder.outdated
    yield from folder.pending + folder.left_out


def _set(folder: Folder, run: ContractRecord | RunKey) -> str:
    return set_of(folder, run.task, CORE if isinstance(run, RunKey) else run.set)


def _names(folder: Folder, labels: Sequence[Relabel]) -> dict[str, str]:
    here = (None, folder.folder.resolve())
    new = {one.old: one.new for one in labels if (one.folder and one.folder.resolve()) in here}
    names = {run.model: new.get(run.model, run.model) for run in _runs(folder)}
    if len(set(names.values())) < len(names):
        raise JournalError(f"{folder.folder}: --label gives two models one name; keep them apart.")
    return names


def _narrowed(folder: Folder, chosen: Selection) -> Folder:
    names = _names(folder, chosen.labels)
    models = {old for old, new in names.items() if {old, new} & set(chosen.models or [old])}

    def wanted(run: ContractRecord | RunKey) -> bool:
        return (
            run.model in models
            and any(fnmatchcase(run.task, glob) for glob in chosen.tasks or ["*"])
            and run.condition in (chosen.conditions or [run.condition])
            and (not chosen.sets or _set(folder, run) in chosen.sets)
            and (not chosen.seeds or run.seed in chosen.seeds)
        )

    def records(some: list[ContractRecord]) -> list[ContractRecord]:
        return [replace(r, model=names[r.model]) for r in some if wanted(r)]

    def keys(some: list[RunKey]) -> list[RunKey]:
        return [key._replace(model=names[key.model]) for key in some if wanted(key)]

    left_out = {key[:3] for key in folder.left_out if wanted(key)}
    plan = folder.plan and replace(
        folder.plan,
        models={names[old]: one for old, one in folder.plan.models.items() if old in models},
        parked={names[old]: one for old, one in folder.plan.parked.items() if old in models},
        cells=tuple(
            replace(cell, model=names[cell.model])
            for cell in folder.plan.cells
            if (cell.task, cell.model, cell.condition) in left_out
        ),
    )
    return dataclasses.replace(
        folder,
        plan=plan,
        scored=records(folder.scored),
        unscored=records(folder.unscored),
        stale=records(folder.stale),
        outdated=records(folder.outdated),
        pending=keys(folder.pending),
        left_out=keys(folder.left_out),
    )


def _refuse_unmatched(folders: Sequence[Folder], chosen: Selection) -> None:
    """A slip in one name would otherwise drop its runs from the figures without a word."""
    runs = [(folder, run) for folder in folders for run in _runs(folder)]
    models = {run.model for _, run in runs}
    for one in chosen.labels:
        place = one.folder and one.folder.resolve()
        there = {run.model for folder, run in runs if place in (None, folder.folder.resolve())}
        if one.old not in there:
            choice = (
                f"choose from {listed(sorted(there), 8)}" if there else "name a reported folder"
            )
            raise JournalError(
                f'--label: no model "{one.old}" in {one.folder or "these runs"}; {choice}.'
            )
    for option, asked, known in (
        ("models", chosen.models, models | {one.new for one in chosen.labels}),
        ("tasks", chosen.tasks, {run.task for _, run in runs}),
        ("conditions", chosen.conditions, {run.condition for _, run in runs}),
        ("sets", chosen.sets, {_set(*one) for one in runs}),
    ):
        for name in asked:
            globbed = option == "tasks" and any(fnmatchcase(task, name) for task in known)
            if name not in known and not globbed:
                raise JournalError(
                    f'--{option}: no run has "{name}"; choose from {listed(sorted(known), 8)}.'
                )


def select(folders: Sequence[Folder], chosen: Selection) -> list[Folder]:
    if chosen == EVERYTHING:
        return list(folders)
    _refuse_unmatched(folders, chosen)
    narrowed = [_narrowed(folder, chosen) for folder in folders]
    if not any(True for folder in narrowed for _ in _runs(folder)):
        raise JournalError("No run passes all of the filters; drop or widen one.")
    return narrowed
