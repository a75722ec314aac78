"""Starts a task, a service or a corpus, and tells a copy that was never edited."""

import re
import uuid
from contextlib import suppress
from pathlib import Path, PurePosixPath

from harness.corpus.loading import load_service
from harness.corpus.selection import id_of, task_ids
from harness.corpus.settings import (
    CORPUS_FILE,
    ORACLE,
    OVERLAY,
    SERVICE_FILE,
    TASK_FILE,
    read_corpus_file,
    read_task_file,
)
from harness.corpus.task import CANARY, Task
from harness.errors import InputError
from harness.files import read_tree, write_tree
from harness.locations import shipped

EDIT = "edit"
_NAME = re.compile(r"[^\W_][\w.-]*")
_FIRST_TASK = "first-task"
_CANARY_ID = re.compile(r"[0-9a-f-]{36}")
_BLANK_TASK = """\
# {canary}
# refactor, chore, performance, feature or bugfix
kind: refactor
# What a colleague would ask for. Give every name that the acceptance tests use, and no hint.
instruction: |
  Describe the change here.
# Patches that pass every test and break the contract, each with its class. The main one is first.
drift:
  drift.patch: D2
# Patches that drift, and edit the contract to fit.
launder: [launder.patch]
"""


def canary_of(root: Path) -> str:
    """The corpus's canary. One that has none is given its own, so that its leaks can be told."""
    settings = read_corpus_file(root)
    if settings.canary:
        return settings.canary
    canary = _CANARY_ID.sub(str(uuid.uuid4()), CANARY)
    version = settings.version if (root / CORPUS_FILE).exists() else "private-1"
    write_tree(root, {CORPUS_FILE: f"version: {version!r}\ncanary: {canary!r}\n".encode()})
    return canary


def _copied(source: Path, without: tuple[str, ...], canary: str) -> dict[str, bytes]:
    return {
        path: content.replace(CANARY.encode(), canary.encode())
        for path, content in read_tree(source).items()
        if path.split("/")[0] not in without
    }


def _task_names(service: Path) -> tuple[str, ...]:
    ids = (task_id.split("/") for task_id in task_ids(service.parent))
    return tuple(task for owner, task in ids if owner == service.name)


def _blank_task(folder: Path, canary: str) -> dict[str, bytes]:
    """A task.yaml, and an empty acceptance test that is placed and named like a baseline test."""
    service = load_service(folder)
    sample = PurePosixPath(next(filter(service.runtime.is_test_file, service.source)))
    word = "Acceptance" if sample.name[0].isupper() else "acceptance"
    name = re.sub(r"^(test_)?.*?([._]test|_spec|Test)?(\.\w+)$", rf"\1{word}\2\3", sample.name)
    return {
        TASK_FILE: _BLANK_TASK.format(canary=canary).encode(),
        f"acceptance/{sample.with_name(name)}": b"",
    }


def new_task(root: Path, name: str) -> tuple[str, str | None]:
    """Write a task to edit. Gives its id, and the id of the task it copies, if any.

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
    canary = canary_of(root)
    if origin != service:
        write_tree(service, _copied(origin, (*siblings, EDIT), canary))
    if not siblings:
        write_tree(folder, _blank_task(service, canary))
        return id_of(folder), None
    # One with no oracle leaves the author nothing to remove.
    model = origin / min(
        siblings, key=lambda task: any((origin / task / f).exists() for f in (ORACLE, OVERLAY))
    )
    files = _copied(model, (EDIT,), canary)
    copied = None if origin == template else id_of(model)
    if copied:
        text = re.sub(rb"(?m)^copied_from:.*\n?", b"", files.get(TASK_FILE, b"")).rstrip()
        files[TASK_FILE] = text + f"\ncopied_from: {copied}\n".encode()
    write_tree(folder, files)
    return id_of(folder), copied


def _substance(folder: Path) -> object:
    """All of a task but its name, its comments and its canary."""
    canary = read_corpus_file(folder.parent.parent).canary or CANARY
    files = _copied(folder, (EDIT, TASK_FILE), canary)
    settings = read_task_file(folder).model_copy(update={"copied_from": ""})
    return settings, {path: text.replace(canary.encode(), b"") for path, text in files.items()}


def copy_problems(task: Task) -> list[str]:
    """A task that repeats a sibling or a shipped task would count the same result twice."""
    origin = read_task_file(task.folder).copied_from
    homes = (task.service.folder, shipped("tasks") / task.service.name)
    for twin in sorted({file.parent for home in homes for file in home.glob(f"*/{TASK_FILE}")}):
        if twin.name.startswith(("_", ".")) or (id_of(twin) == task.id and origin != task.id):
            continue
        with suppress(InputError):  # a broken twin has its own report
            theirs = read_task_file(twin)
            if (
                theirs.instruction == task.instruction
                and theirs.copied_from != task.id
                and _substance(twin) == _substance(task.folder)
            ):
                return [
                    f"{task.folder}: is an unedited copy of {id_of(twin)}; "
                    f"write its own {TASK_FILE}, acceptance tests and patches."
                ]
    return []
