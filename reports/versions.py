"""What two result folders must have in common to share a report."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from journal.errors import JournalError
from reports.selection import Folder, set_of

_RESCORE = "run `driftbench rescore` on both with one version and one sandbox"
_RELABEL = "give one of them another label with --label OLD@DIR=NEW"
_REDO = "run the older one again with --redo-stale"


class Mismatch(NamedTuple):
    folders: tuple[Path, Path]
    what: str  # with both its values
    remedy: str


def _versions(folder: Folder) -> Iterator[tuple[str, object, str]]:
    """Each thing's name, its value, and the remedy where it differs."""
    plan = folder.plan
    for part, remedy in (("scaffold", _REDO), ("scorer", _RESCORE), ("specmatic", _RESCORE)):
        if plan and part in plan.versions:
            yield f"the {part} version", plan.versions[part], remedy
    for label, model in plan.models.items() if plan else ():
        yield f"the settings of {label}", {"model": model.model, **model.settings}, _RELABEL
    for r in folder.scored:
        yield f"the scaffold of {r.model} ({r.solver})", r.scaffold, _REDO
        yield f"the version of {r.task} under {r.condition}", r.task_hash, _REDO
        yield f"how {r.task} was scored", r.scoring_hash, _RESCORE
        yield f"the set of {r.task}", set_of(folder, r.task, r.set), _RESCORE
        seed = f" with seed {r.seed}" if r.replays_a_patch else ""
        attempt = f"how {r.model} ({r.solver}) attempted {r.task} under {r.condition}{seed}"
        yield attempt, r.attempt_hash, _RELABEL


def mismatches(folders: Sequence[Folder]) -> Iterator[Mismatch]:
    seen: dict[str, tuple[object, Path]] = {}
    for one in folders if len(folders) > 1 else ():
        for name, value, remedy in _versions(one):
            first, path = seen.setdefault(name, (value, one.folder))
            if first != value and path != one.folder:
                what = f"{name} ({first or 'not recorded'} against {value or 'not recorded'})"
                yield Mismatch((path, one.folder), what, remedy)


def refuse_mixed(folders: Sequence[Folder]) -> None:
    for (first, second), what, remedy in mismatches(folders):
        raise JournalError(
            f"{first} and {second} cannot share a report: they differ in {what}. "
            f"Report them apart, compare them with --against, or {remedy}."
        )
