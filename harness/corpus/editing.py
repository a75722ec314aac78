"""Turns patches into ordinary files and back."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from harness.corpus.archives import archive_files
from harness.corpus.authoring import EDIT, canary_of
from harness.corpus.loading import load_patch, load_service
from harness.corpus.overlays import overlay_between
from harness.corpus.settings import (
    ALTERNATIVE,
    REFERENCE,
    SERVICE_FILE,
    alternative_names,
    overlay_of,
    read_service_file,
    read_task_file,
)
from harness.corpus.task import RULES, Task
from harness.corpus.upstream import SOURCE_PATCH, chosen_files, patched
from harness.errors import InputError
from harness.files import changes_between, is_litter, read_tree, with_changes, write_tree
from harness.patches import make_patch
from harness.sandbox.protocol import Files


def _unpatched_archive(folder: Path) -> Files | None:
    """What a service's own patch is made against. None for a task's folder."""
    archive = read_service_file(folder).archive if (folder / SERVICE_FILE).exists() else None
    if archive is None:
        return None
    files = archive_files(archive, folder / SERVICE_FILE)
    return chosen_files(files, archive, folder / SERVICE_FILE)


def _patch_names(folder: Path) -> list[str]:
    settings = read_task_file(folder)
    alternatives = alternative_names(folder, settings) or [ALTERNATIVE] * (settings.set == RULES)
    return [REFERENCE, *alternatives, *settings.drift, *settings.launder]


def unpack(folder: Path) -> list[tuple[Path, str]]:
    """Write each patch as a folder of files. Gives each folder, and how it came about."""
    archive = _unpatched_archive(folder)
    service = None if archive else load_service(folder.parent)
    before = service.workspace if service else archive or {}
    made: list[tuple[Path, str]] = []
    for name in _patch_names(folder) if service else [SOURCE_PATCH]:
        place = folder / EDIT / name.removesuffix(".patch")
        if place.exists():
            made.append((place, "kept as it is"))
            continue
        try:
            after = (
                with_changes(before, load_patch(service, folder / name).changes)
                if service
                else patched(before, folder / name)
            )
            how = f"with {name} applied"
        except InputError:
            after, how = dict(before), f"unchanged, as {name} is missing or does not apply"
        write_tree(place, after)
        made.append((place, how))
    return made


def _edits(folder: Path) -> Iterator[tuple[Path, Path]]:
    for place in sorted((folder / EDIT).glob("*")):
        if place.is_dir() and not is_litter(place.name):
            yield place, folder / f"{place.name}.patch"


def _edited(place: Path, before: Files) -> dict[str, bytes]:
    changes = changes_between(before, edited := read_tree(place))
    if not changes:
        raise InputError(f"{place}: equals the service; edit it, or delete the folder.")
    if binary := [p for p in changes if b"\0" in edited.get(p, b"") + before.get(p, b"")]:
        raise InputError(f"{place / binary[0]}: is binary; a patch can change only text.")
    return edited


def _saved_files(folder: Path) -> Iterator[tuple[Path, bytes | None]]:
    """Each file to write, or with None to remove. They quote as little of upstream as they can."""
    if archive := _unpatched_archive(folder):
        for place, file in _edits(folder):
            yield file, make_patch(archive, _edited(place, archive), context=0)
        return
    service = load_service(folder.parent)
    name = service.contract_path
    for place, file in _edits(folder):
        edited, overlay = _edited(place, service.workspace), None
        if service.upstream and edited.get(name) != service.contract:
            overlay = overlay_between(service.contract, edited.get(name, b""), str(place / name))
            edited[name] = service.contract
            if edited == service.workspace:
                raise InputError(f"{place}: changes only {name}; change the code too.")
        yield file, make_patch(service.workspace, edited, context=0 if service.upstream else 3)
        yield overlay_of(file), overlay


def pack(folder: Path) -> list[Path]:
    """Turn each edited folder into its patch, and then remove the folders."""
    saved = dict(_saved_files(folder))
    if not saved:
        raise InputError(f"{folder / EDIT}: holds no edit; start with `driftbench tasks edit`.")
    canary = canary_of((folder if (folder / SERVICE_FILE).exists() else folder.parent).parent)
    for file, text in saved.items():
        if text is None:
            file.unlink(missing_ok=True)
        else:
            file.write_bytes(f"# {canary}\n".encode() + text)
    for place, _ in list(_edits(folder)):
        shutil.rmtree(place)
    if not any((folder / EDIT).iterdir()):
        (folder / EDIT).rmdir()
    return [file for file, text in saved.items() if text]


def unsaved_edits(task: Task) -> list[str]:
    saved = {patch.file: patch.changes for patch in task.patches}
    return [
        f"{place}: differs from {file.name}; run `driftbench tasks save {task.id}`."
        for place, file in _edits(task.folder)
        if changes_between(task.service.workspace, read_tree(place)) != saved.get(file)
    ]
