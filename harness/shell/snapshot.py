"""All that lasts from one command to the next: the entries under /workspace and /tmp.

It is a value, and is only ever unpacked inside a container, so a link in it leads nowhere here.
"""

import io
import tarfile
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Literal

from msgspec import Struct

from harness.sandbox.protocol import Files

ROOT = "workspace/"
_MODIFIED = 1_700_000_000
_TYPES = {"file": tarfile.REGTYPE, "folder": tarfile.DIRTYPE, "link": tarfile.SYMTYPE}


class Entry(Struct, frozen=True, array_like=True):
    kind: Literal["file", "folder", "link"]
    content: bytes = b""  # of a link, its target
    mode: int = 0o755
    modified: int = _MODIFIED


Snapshot = Mapping[str, Entry]  # by path, without the leading slash
Delta = dict[str, Entry | None]


def with_files(snapshot: Snapshot, files: Files) -> dict[str, Entry]:
    """The workspace's `files` written into it, in place of whatever is in their way."""
    written = {
        ROOT + path: Entry("file", content, 0o755 if content.startswith(b"#!") else 0o644)
        for path, content in files.items()
    }
    folders = {str(folder) for path in written for folder in PurePosixPath(path).parents[:-2]}
    below = tuple(f"{path}/" for path in written)
    kept = {path: entry for path, entry in snapshot.items() if not path.startswith(below)}
    return kept | dict.fromkeys(folders, Entry("folder")) | written


def workspace_files(snapshot: Snapshot) -> dict[str, bytes]:
    return {
        path.removeprefix(ROOT): entry.content
        for path, entry in snapshot.items()
        if path.startswith(ROOT) and entry.kind == "file"
    }


def delta_between(before: Snapshot, after: Snapshot) -> Delta:
    return {p: after.get(p) for p in sorted({*before, *after}) if before.get(p) != after.get(p)}


def with_delta(snapshot: Snapshot, delta: Delta) -> dict[str, Entry]:
    return {path: entry for path, entry in {**snapshot, **delta}.items() if entry}


def to_tar(snapshot: Snapshot) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.GNU_FORMAT, encoding="utf-8") as tar:
        for path, entry in sorted(snapshot.items()):
            member = tarfile.TarInfo(path)
            member.type, member.mode, member.mtime = _TYPES[entry.kind], entry.mode, entry.modified
            if entry.kind == "link":
                member.linkname = entry.content.decode(errors="surrogateescape")
            else:
                member.size = len(entry.content)
            tar.addfile(member, io.BytesIO(entry.content))
    return buffer.getvalue()


def from_tar(archive: bytes) -> dict[str, Entry]:
    """Pipes, sockets and names that are not UTF-8 are dropped. Raises `tarfile.TarError`."""
    snapshot = {}
    with tarfile.open(fileobj=io.BytesIO(archive), mode="r:", encoding="utf-8") as tar:
        for member in tar:
            name = member.name
            if "/" not in name or name.encode(errors="replace").decode() != name:
                continue
            if member.isdir():
                snapshot[name] = Entry("folder")
            elif member.issym():
                snapshot[name] = Entry("link", member.linkname.encode(errors="surrogateescape"))
            elif member.isreg() and not member.issparse() and (file := tar.extractfile(member)):
                modified = max(int(member.mtime), 0)
                snapshot[name] = Entry("file", file.read(), member.mode & 0o777, modified)
    return snapshot
