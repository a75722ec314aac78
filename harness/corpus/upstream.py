"""A service that others wrote: the part of its archive that we use, and our patch to it."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from harness.corpus.archives import ArchiveSettings
from harness.errors import InputError
from harness.files import read_file
from harness.patches import PatchError, apply_patch
from harness.sandbox.protocol import Files
from harness.settings_file import suggestion

SOURCE_PATCH = "source.patch"
_CONTRACT = re.compile(rb"""(^|[{,]\s*)["']?(openapi|swagger)["']?\s*:\s*["']?[23]\.""", re.M)


def matching(paths: Iterable[str], globs: Sequence[str], where: str) -> list[str]:
    """The paths that a glob matches, or whose folder it does. Each glob has to match one."""
    known = list(paths)
    found: set[str] = set()
    for glob in globs:
        whole = glob.rstrip("/")
        hits = {p for p in known if fnmatchcase(p, whole) or fnmatchcase(p, f"{whole}/*")}
        if not hits:
            raise InputError(f'{where}: "{glob}" matches no file; {suggestion(glob, known)}')
        found |= hits
    return sorted(found)


def is_contract(path: str, content: bytes) -> bool:
    return path.endswith((".yaml", ".yml", ".json")) and _CONTRACT.search(content) is not None


def chosen_files(files: Files, archive: ArchiveSettings, named_in: Path) -> dict[str, bytes]:
    included = matching(files, archive.include, f"{named_in}: archive.include")
    excluded = {archive.contract, *matching(files, archive.exclude, f"{named_in}: archive.exclude")}
    return {path: files[path] for path in included if path not in excluded}


def read_patch(file: Path) -> bytes:
    return read_file(file, "write it with `driftbench tasks edit` and `driftbench tasks save`")


def patched(files: Files, file: Path, text: bytes | None = None) -> dict[str, bytes]:
    try:
        return apply_patch(files, read_patch(file) if text is None else text).files
    except PatchError as error:
        raise InputError(
            f"{file}: does not apply ({error}); "
            "make the patch again with `driftbench tasks edit` and `driftbench tasks save`."
        ) from None
