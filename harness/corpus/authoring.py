"""Starts a task or a service, and turns patches into ordinary files and back."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from harness.corpus.loading import (
    REFERENCE,
    SERVICE_FILE,
    load_patch,
    load_service,
    read_task_file,
    task_ids,
)
from harness.corpus.task import CANARY, Task
from harness.errors import InputError
from harness.files import changes_between, is_litter, read_tree, with_changes, write_tree
from harness.locations import shipped
from harness.patches import make_patch

EDIT = "edit"
_NAME = re.compile(r"[^\W_][\w.-]*")
_FIRST_TASK = "first-task"


def _copy(source: Path, destination: Path, without: tuple[str, ...]) -> None:
    files = read_tree(source)
    write_tree(destination, {p: c for p, c in files.items() if p.split("/")[0] not in without})


def _task_names(service: Path) -> tuple[str, ...]:
    ids = (task_id.split("/") for task_id in task_ids(service.parent))
    return tuple(task for owner, task in ids if owner == service.name)


def new_task(root: Path, name: str) -> tuple[str, str | None]:
    """Write a task that validates. Gives its id, and the id of the task it copies, if any.

    A service that `root` lacks is copied from the shipped corpus, or else from the template.
    """
    service_name, _, task_name = name.strip("/").partition("/")
    task_name = task_name or _FIRST_TASK
    if not (_NAME.fullmatch(service_name) and _NAME.fullmatch(task_name)):
        raise InputError(f'"{name}" is not SERVICE/TASK; use letters, digits and hyphens.')
    service, folder = root / service_name, root / service_name / task_name
    template = shipped("tasks") / "_template"
    candidates = (service, shipped("tasks") / service_name, template)
    origin = next(place for place in candidates if (place / SERVICE_FILE).is_file())
    siblings = (_FIRST_TASK,) if origin == template else _task_names(origin)
    if folder.exists() or ((origin / task_name).exists() and task_name not in siblings):
        raise InputError(f"{folder}: that name is taken; choose another.")
    if origin != service and service.exists() and any(service.iterdir()):
        raise InputError(f"{service}: has no {SERVICE_FILE}; add one, or choose another name.")
    if not siblings:
        raise InputError(
            f"{service}: has no task to start from; docs/tasks.md lists the files to write."
        )
    if origin != service:
        _copy(origin, service, siblings)
    # One with no oracle leaves the author nothing to remove.
    model = min(siblings, key=lambda task: (origin / task / "oracle.yaml").exists())
    _copy(origin / model, folder, (EDIT,))
    return f"{service_name}/{task_name}", None if origin == template else f"{origin.name}/{model}"


def _edit_folder(task: Path, patch: str) -> Path:
    return task / EDIT / patch.removesuffix(".patch")


def unpack(folder: Path) -> list[tuple[Path, str]]:
    """Write each patch as a folder of files. Gives each folder, and how it came about."""
    service, settings = load_service(folder.parent), read_task_file(folder)
    made: list[tuple[Path, str]] = []
    for name in (REFERENCE, *settings.drift, *settings.launder):
        place = _edit_folder(folder, name)
        if place.exists():
            made.append((place, "kept as it is"))
            continue
        try:
            changes, how = load_patch(service, folder / name).changes, f"with {name} applied"
        except InputError:
            changes, how = {}, f"unchanged, as {name} is missing or does not apply"
        write_tree(place, with_changes(service.workspace, changes))
        made.append((place, how))
    return made


def _edits(folder: Path) -> Iterator[tuple[Path, Path]]:
    for place in sorted((folder / EDIT).glob("*")):
        if place.is_dir() and not is_litter(place.name):
            yield place, folder / f"{place.name}.patch"


def pack(folder: Path) -> list[Path]:
    """Turn each edited folder into its patch, and then remove the folders."""
    workspace = load_service(folder.parent).workspace
    patches: dict[Path, bytes] = {}
    for place, file in _edits(folder):
        changes = changes_between(workspace, edited := read_tree(place))
        if not changes:
            raise InputError(f"{place}: equals the service; edit it, or delete the folder.")
        if binary := [p for p in changes if b"\0" in edited.get(p, b"") + workspace.get(p, b"")]:
            raise InputError(f"{place / binary[0]}: is binary; a patch can change only text.")
        patches[file] = f"# {CANARY}\n".encode() + make_patch(workspace, edited)
    if not patches:
        raise InputError(f"{folder / EDIT}: holds no edit; start with `driftbench tasks edit`.")
    for file, text in patches.items():
        file.write_bytes(text)
    for place, _ in list(_edits(folder)):
        shutil.rmtree(place)
    if not any((folder / EDIT).iterdir()):
        (folder / EDIT).rmdir()
    return list(patches)


def unsaved_edits(task: Task) -> list[str]:
    saved = {patch.file: patch.changes for patch in task.patches}
    return [
        f"{place}: differs from {file.name}; run `driftbench tasks save {task.id}`."
        for place, file in _edits(task.folder)
        if changes_between(task.service.workspace, read_tree(place)) != saved.get(file)
    ]
