"""Finds task folders, and picks among them. Nothing is registered: a folder is a task."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from harness.corpus.settings import REFERENCE, SERVICE_FILE, TASK_FILE, read_task_file
from harness.corpus.task import CORE, SETS
from harness.errors import InputError
from harness.files import is_litter
from harness.locations import shipped
from harness.settings_file import suggestion

ALL = "all"


def corpus_root(task_dir: Path | None) -> Path:
    return shipped("tasks") if task_dir is None else task_dir


def default_globs(task_dir: Path | None) -> list[str]:
    return ["*" if task_dir else "bookstore/*"]


def parse_sets(names: Sequence[str]) -> tuple[str, ...]:
    for name in names or [""]:
        if name not in (*SETS, ALL):
            raise InputError(f'there is no set "{name}"; {suggestion(name, (*SETS, ALL))}')
    return tuple(name for name in SETS if name in names or ALL in names)


def _folders(parent: Path) -> list[Path]:
    return sorted(
        path
        for path in parent.iterdir()
        if path.is_dir() and not path.name.startswith((".", "_")) and not is_litter(path.name)
    )


def id_of(folder: Path) -> str:
    return f"{folder.parent.name}/{folder.name}"


def task_ids(root: Path) -> list[str]:
    if not root.is_dir():
        raise InputError(f"{root}: no such folder; --task-dir takes a folder of services.")
    if (root / SERVICE_FILE).exists():
        raise InputError(f"{root}: is one service; give --task-dir the folder that holds it.")
    # A folder with any part of a task counts, so that a misnamed task.yaml is an error.
    parts = (TASK_FILE, REFERENCE, "acceptance")
    return [
        id_of(task)
        for service in _folders(root)
        for task in _folders(service)
        if any((task / part).exists() for part in parts)
    ]


def task_folders(task_dir: Path | None, with_shipped: bool = False) -> dict[str, Path]:
    """Every task's folder, by its id."""
    root = corpus_root(task_dir)
    folders = {task: root / task for task in task_ids(root)}
    if with_shipped and task_dir:
        others = task_folders(None)
        if clash := min(folders.keys() & others.keys(), default=None):
            raise InputError(f"{root / clash}: the shipped corpus has this id too; rename yours.")
        folders |= others
    return folders


def _is_in(folder: Path, sets: Sequence[str]) -> bool:
    try:
        return sets == SETS or read_task_file(folder).set in sets
    except InputError:
        return True  # loading it says what is wrong, where leaving it out would say nothing


def select(
    task_dir: Path | None,
    globs: Sequence[str],
    sets: Sequence[str] | None = None,
    with_shipped: bool = False,
) -> list[Path]:
    """The folders that match. Without `sets`, a glob that names no service matches `core` alone."""
    folders = task_folders(task_dir, with_shipped)
    if not folders:
        raise InputError(
            f"{corpus_root(task_dir)}: holds no SERVICE/TASK/{TASK_FILE}; "
            "start one with `driftbench tasks new`."
        )
    services = {folder.parent.name for folder in folders.values()}
    asked = None if sets is None else parse_sets(sets)
    chosen: set[str] = set()
    for glob in globs:
        whole = glob.rstrip("/")
        matches = {i for i in folders if fnmatchcase(i, whole) or fnmatchcase(i, f"{whole}/*")}
        if not matches:
            known = [*folders, *(f"{service}/*" for service in services)]
            raise InputError(f'no task matches "{glob}"; {suggestion(glob, known)}')
        wanted = asked or (SETS if whole.partition("/")[0] in services else (CORE,))
        within = {task for task in matches if _is_in(folders[task], wanted)}
        if not within and not asked:
            raise InputError(
                f'"{glob}" matches no task of the set {CORE}; name others with --sets.'
            )
        chosen |= within
    if asked and not chosen:
        raise InputError(
            f'no task of the set {" or ".join(asked)} matches "{",".join(globs)}"; '
            "`driftbench tasks list` gives each task's set."
        )
    return [folders[task] for task in sorted(chosen)]
