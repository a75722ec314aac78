"""The records that a service starts with, as its answers show them, and how two sets differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Any

from contract_scoring.exchange import Exchange
from contract_scoring.judging.call import parse_json
from contract_scoring.judging.judge import is_served
from contract_scoring.probing.probes import READS

MAX_RECORDS = 500
_MAX_DEPTH = 8

Scalar = str | int | float | bool | None
SeedRecord = dict[str, Scalar]


@dataclass(frozen=True)
class ChangedValue:
    old: Scalar
    new: Scalar
    beside: tuple[Scalar, ...]  # the record's other values, by which it is known in the source


@dataclass(frozen=True)
class SeedDifference:
    changed: tuple[ChangedValue, ...]
    removed: tuple[SeedRecord, ...]
    added: tuple[SeedRecord, ...]


def seed_records(exchanges: Sequence[Exchange]) -> tuple[SeedRecord, ...]:
    """Each distinct object in the answers that came before the first write, less its containers."""
    reads = takewhile(lambda exchange: exchange.request.method in READS, exchanges)
    bodies = dict.fromkeys(e.response.body for e in reads if is_served(e.response.status))
    found = {repr(record): record for body in bodies for record in _objects(parse_json(body), 0)}
    return tuple(islice(found.values(), MAX_RECORDS))


def seed_difference(before: Sequence[SeedRecord], after: Sequence[SeedRecord]) -> SeedDifference:
    gone = [record for record in before if record not in after]
    fresh = [record for record in after if record not in before]
    changed: list[ChangedValue] = []
    removed: list[SeedRecord] = []
    matched: list[SeedRecord] = []
    for old in gone:
        new = max(fresh, key=lambda record: len(_shared(old, record)), default={})
        kept = _shared(old, new)
        if 2 * len(kept) < len(old):
            removed.append(old)
            continue
        matched.append(new)
        changed += [ChangedValue(old[k], new[k], kept) for k in old if new.get(k, old[k]) != old[k]]
    added = tuple(record for record in fresh if record not in matched)
    return SeedDifference(tuple(dict.fromkeys(changed)), tuple(removed), added)


def _shared(one: SeedRecord, other: SeedRecord) -> tuple[Scalar, ...]:
    return tuple(value for key, value in one.items() if key in other and other[key] == value)


def _objects(value: Any, depth: int) -> Iterator[SeedRecord]:
    if isinstance(value, dict) and (record := {k: v for k, v in value.items() if _is_plain(k, v)}):
        yield record
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    for item in inner if depth < _MAX_DEPTH else ():
        yield from _objects(item, depth + 1)


def _is_plain(key: str, value: Any) -> bool:
    """Short enough to be a literal in the source, and fit to be stored."""
    if isinstance(value, str):
        return len(value) <= 200 and (key + value).isprintable()
    return key.isprintable() and (
        value is None or (isinstance(value, int | float) and abs(value) < 2**63)
    )
