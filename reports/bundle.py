"""Packs a result folder of any suite for publication."""

import gzip
import io
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from journal.artifacts import CHANGES, artifact_path, read_changes
from journal.disk import as_json
from journal.plan import PLAN
from journal.reader import JOURNAL
from journal.records import Record
from journal.standing import read_sorted_runs
from reports.destination import write_output
from reports.redaction import Redactor


@dataclass
class Bundle:
    path: Path
    records: int = 0
    files: int = 0
    redacted: list[str] = field(default_factory=list)  # files that lost a key or a home path
    warnings: list[str] = field(default_factory=list)


def write_bundle(folder: Path, path: Path, redactor: Redactor) -> Bundle:
    """A .tar.gz with no owner or time in it, so that one folder always gives the same bytes."""
    bundle = Bundle(path)
    top = folder.resolve().name or "results"
    packed = io.BytesIO()
    with (
        gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as zipped,
        tarfile.open(fileobj=zipped, mode="w") as archive,
    ):
        for name, content in _contents(folder, redactor, bundle):
            clean = content if Path(name).name == CHANGES else redactor.file(name, content)
            if clean != content:
                bundle.redacted.append(name)
            entry = tarfile.TarInfo(f"{top}/{name}")
            entry.size = len(clean)
            archive.addfile(entry, io.BytesIO(clean))
            bundle.files += 1
    write_output(path, packed.getvalue())
    return bundle


def _contents(folder: Path, redactor: Redactor, bundle: Bundle) -> Iterator[tuple[str, bytes]]:
    standing = read_sorted_runs(folder, Record)
    bundle.warnings += standing.warnings
    if standing.plan:
        yield PLAN, as_json(msgspec.structs.replace(standing.plan, task_dir=None))
        if standing.plan.task_dir:
            bundle.warnings.append(
                "These runs used a private task folder, which is not packed, though the prompts "
                "hold its source. To rescore, a reader needs it as --task-dir."
            )
    lines = list(_whole_lines(folder / JOURNAL))
    bundle.records = len(lines)
    yield JOURNAL, b"".join(line for line, _ in lines)
    for place, record in sorted({r.artifacts: r for _, r in lines if r.artifacts}.items()):
        files = _artifacts(folder, record)
        if not files:
            bundle.warnings.append(f"{folder}: the artifacts of run {record.run_id} are missing.")
        if CHANGES in files and _patch_leaks(folder, record, redactor):
            del files[CHANGES]
            bundle.warnings.append(
                f"{folder / place / CHANGES}: the patch holds a key or your home path. Redacting "
                "would change it, so it is left out, and this run cannot be rescored."
            )
        yield from ((f"{place}/{name}", path.read_bytes()) for name, path in files.items())


def _whole_lines(path: Path) -> Iterator[tuple[bytes, Record]]:
    """Superseded records too: they are the folder's history."""
    content = path.read_bytes() if path.is_file() else b""
    for line in content.removeprefix(b"\xef\xbb\xbf").split(b"\n"):
        try:
            yield line + b"\n", msgspec.json.decode(line, type=Record)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            continue  # the journal's reader has warned of it


def _artifacts(folder: Path, record: Record) -> dict[str, Path]:
    place = Path(record.artifacts)
    if place.parts[:1] != ("runs",) or ".." in place.parts:
        return {}
    found = (path for path in (folder / place).rglob("[!.]*") if not path.is_symlink())
    names = sorted(path.relative_to(folder / place).as_posix() for path in found)
    return {name: path for name in names if (path := artifact_path(folder, record, name))}


def _patch_leaks(folder: Path, record: Record, redactor: Redactor) -> bool:
    changes = read_changes(folder, record) or {}
    return any(redactor.finds_known(b"\n".join([n.encode(), c or b""])) for n, c in changes.items())
