"""Reads `journal.jsonl`, keeping every line that is whole."""

from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from journal.errors import JournalError
from journal.records import FORMAT, Record

JOURNAL = "journal.jsonl"
R = TypeVar("R", bound=Record)
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class _Header(msgspec.Struct):
    format: int = FORMAT
    suite: str = ""


@dataclass(frozen=True)
class Journal(Generic[R]):
    latest: dict[str, R]  # by run id: for one key, the last record stands
    warnings: tuple[str, ...] = ()


def refuse_newer(where: str, version: int) -> None:
    if version > FORMAT:
        raise JournalError(
            f"{where}: format {version} is newer than this DriftBench reads (format {FORMAT}); "
            "upgrade DriftBench."
        )


def _header(line: bytes) -> _Header:
    try:
        return msgspec.json.decode(line, type=_Header)
    except _UNREADABLE:
        return _Header()


def read_journal(folder: Path, shape: type[R], suite: str | None = None) -> Journal[R]:
    """Read the folder's records as `shape`. With `suite`, another suite's journal is refused."""
    path = folder / JOURNAL
    decoder = msgspec.json.Decoder(shape)
    latest: dict[str, R] = {}
    warnings: list[str] = []

    def admit(number: int, found: _Header | Record) -> None:
        refuse_newer(f"{path}:{number}", found.format)
        if suite and found.suite and found.suite != suite:
            raise JournalError(
                f'{path}:{number}: holds the "{found.suite}" suite, not "{suite}"; '
                "give each suite a folder of its own."
            )

    try:
        with path.open("rb") as file:
            for number, line in enumerate(file, 1):
                try:
                    record = decoder.decode(line.removeprefix(b"\xef\xbb\xbf"))
                except _UNREADABLE as error:
                    admit(number, _header(line))
                    if not line.endswith(b"\n"):
                        warnings.append(f"{path}:{number}: the last line is torn, and set aside.")
                    elif line.strip():
                        warnings.append(
                            f"{path}:{number}: damaged line skipped ({error}); "
                            "the next `run` redoes its run if no other line holds it."
                        )
                    continue
                if record.format != FORMAT or record.suite != suite:
                    admit(number, record)
                latest[record.run_id] = record
    except FileNotFoundError:
        pass
    except OSError as error:
        raise JournalError(
            f"{path}: cannot be read ({error.strerror}); name the folder that `--out` wrote."
        ) from error
    return Journal(latest, tuple(warnings))
