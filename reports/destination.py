"""Writes the file that `--output` names."""

from pathlib import Path

from journal.disk import write_whole
from journal.errors import JournalError
from journal.plan import PLAN
from journal.reader import JOURNAL


def write_output(path: Path, content: bytes) -> None:
    if path.is_dir():
        raise JournalError(f"{path}: is a folder; give --output a file name.")
    if path.exists() and not path.is_file():
        path.write_bytes(content)  # a pipe or a device, which must not be replaced
    elif path.is_file() and path.resolve().name in (JOURNAL, PLAN):
        raise JournalError(f"{path}: holds results, which would be lost; choose another --output.")
    else:
        write_whole(path.resolve() if path.is_symlink() else path, content)
