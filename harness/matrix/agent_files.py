"""Which of the files that a command agent left are its work, and which its tools made."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from contract_scoring.target import ScoringError
from harness.files import is_litter
from harness.sandbox.protocol import Files
from scaffold.workspace import MAX_FILE_BYTES

MAX_NEW_FILES = 2000
MAX_ADDED_BYTES = 32 * 1024 * 1024
_MARKERS = {"pyvenv.cfg", "CACHEDIR.TAG"}  # by which a tool says that a folder is its own
_INSTALLED = {"site-packages", ".tox", ".nox"}
# Source may have these names too, so they are left out only where the work would not fit.
_BUILD_FOLDERS = {"build", "dist", "target", "out", "coverage", "htmlcov", ".cache", ".next"}


@dataclass(frozen=True)
class Selection:
    paths: list[str]
    note: str  # what was left out that might have been work


def select_work(given: Files, sizes: Mapping[str, int]) -> Selection:
    """The limits bound what the agent added, never the repository. Past them, it is unscored."""
    marked = {path.parent for path in map(PurePosixPath, sizes) if path.name in _MARKERS}
    known = {folder for path in given for folder in PurePosixPath(path).parents}

    def in_new_folder(path: str, names: Collection[str]) -> bool:
        folders = (folder for folder in PurePosixPath(path).parents if folder not in known)
        return any(folder in marked or folder.name in names for folder in folders)

    kept = [path for path in sizes if path in given and not is_litter(path)]
    made = [
        path
        for path in sizes
        if not (path in given or is_litter(path) or in_new_folder(path, _INSTALLED))
    ]
    grown = sum(max(sizes[path] - len(given[path]), 0) for path in kept)

    def fits(paths: list[str]) -> bool:
        added = grown + sum(sizes[path] for path in paths)
        return len(paths) <= MAX_NEW_FILES and added <= MAX_ADDED_BYTES

    new = [path for path in made if sizes[path] <= MAX_FILE_BYTES]
    if not fits(new):
        new = [path for path in new if not in_new_folder(path, _BUILD_FOLDERS)]
    if not fits(new):
        raise ScoringError(
            f"the agent added over {MAX_NEW_FILES} files or {MAX_ADDED_BYTES >> 20} MB, so its "
            "work cannot be told from what its tools made; have it write those under /tmp"
        )
    dropped = sorted({*made} - {*new})
    note = (
        f"{len(dropped)} large or built files were left out, from {dropped[0]}" if dropped else ""
    )
    return Selection(kept + new, note)


def require_storable(changes: Mapping[str, bytes | None]) -> None:
    """The write rules would drop such an edit, and the rest would be scored without it."""
    for path, content in changes.items():
        if content and len(content) > MAX_FILE_BYTES:
            raise ScoringError(
                f"the agent edited {path}, and a patch holds no file over {MAX_FILE_BYTES} bytes"
            )
