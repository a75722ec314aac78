"""Files travel to a workspace or a build as a tar archive, never through a mount."""

import io
import tarfile
from pathlib import PurePosixPath

from harness.errors import InputError
from harness.sandbox.protocol import Files

_MODIFIED = 1_700_000_000  # fixed, so that a step depends on the content alone


def pack(files: Files) -> bytes:
    """Regular files only. A script that starts with `#!` is executable."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.GNU_FORMAT) as archive:
        for path, content in sorted(files.items()):
            if path.startswith("/") or ".." in PurePosixPath(path).parts or "\0" in path:
                raise InputError(f"{path!r} lies outside the workspace; use a path inside it")
            entry = tarfile.TarInfo(path)
            entry.size = len(content)
            entry.mode = 0o755 if content.startswith(b"#!") else 0o644
            entry.mtime = _MODIFIED
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()
