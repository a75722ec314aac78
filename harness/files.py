"""A workspace is a value, a map from path to bytes. This reads, compares and writes them."""

import codecs
import os
import re
from collections.abc import Mapping
from pathlib import Path

from contract_scoring.text import to_text
from harness.errors import InputError
from harness.sandbox.protocol import Files

Changes = Mapping[str, bytes | None]  # None deletes

_LITTER = re.compile(
    r"\.DS_Store|\._.*|__MACOSX|[Tt]humbs\.db|desktop\.ini|.*~|.*\.(sw[a-p]|bak|orig|rej|pyc|tmp)"
    r"|\.#.*|#.*#|~\$.*|\.~lock.*|.*:Zone\.Identifier|__pycache__|node_modules|\.git|\.idea"
    r"|\.vscode|\.venv|\.(pytest|mypy|ruff)_cache|\.ipynb_checkpoints"
)


def is_litter(path: str) -> bool:
    """Whether an editor, a tool or the system left this path behind."""
    return any(_LITTER.fullmatch(part) for part in path.split("/"))


def plain_text(content: bytes) -> bytes:
    """Text without a byte-order mark or CRLF, so that no hash depends on the editor."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        try:
            content = to_text(content, "strict").encode()
        except UnicodeDecodeError:  # a workspace may hold any file
            return content
    if b"\0" in content:
        return content
    return content.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")


def read_file(path: Path, remedy: str) -> bytes:
    try:
        return plain_text(path.read_bytes())
    except FileNotFoundError:
        raise InputError(f"{path}: no such file; {remedy}.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}); {remedy}.") from None


def read_tree(folder: Path) -> dict[str, bytes]:
    """Every file below `folder`, in order of path. A missing folder has none."""
    files: dict[str, bytes] = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_litter(name)]
        for name in (*folders, *names):
            path = Path(parent, name)
            if is_litter(name):
                continue
            if path.is_symlink():
                raise InputError(f"{path}: is a link; put a copy of what it points to here.")
            if path.is_file():
                files[path.relative_to(folder).as_posix()] = read_file(path, "fix its permissions")
    return dict(sorted(files.items()))


def write_tree(folder: Path, files: Files) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def changes_between(before: Files, after: Files) -> dict[str, bytes | None]:
    return {
        path: after.get(path)
        for path in sorted({*before, *after})
        if before.get(path) != after.get(path)
    }


def with_changes(files: Files, changes: Changes) -> dict[str, bytes]:
    merged = {**files, **changes}
    return {path: content for path, content in sorted(merged.items()) if content is not None}
