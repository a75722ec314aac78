"""Tells a change to a service's seed data from a change to its API. Pure.

Examples rest on the seed data, so editing a row can fail one without any drift. Excusing every
failure on that row would hide a dropped check, so the edit is undone in the source and the rest
of the change is scored again. A line is undone only where the answers confirm that it is data:
they show the value that changed, or the row that it is in.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches
from itertools import takewhile

from msgspec.structs import replace

from contract_scoring.reference import Reference
from contract_scoring.seed_data import (
    ChangedValue,
    Scalar,
    SeedRecord,
    seed_difference,
    seed_records,
)
from contract_scoring.verdict import Finding, Score
from harness.sandbox.protocol import Files

_NEARBY = 8  # lines, for a record that is written over several
_LONGEST_ROW = 40  # lines
_ANY_LITERAL = re.compile(
    r""""[^"]*"|'[^']*'|-?\b\d[\d_.]*|\b(?:true|false|none|null|nil)\b""", re.IGNORECASE
)


def with_seed_restored(
    trusted: Files, changed: Files, reference: Reference, score: Score
) -> dict[str, bytes] | None:
    """The changed files with the trusted seed data; None where that could alter no finding."""
    if score.contract != "unscored" and not any(map(_may_rest_on_seed, score.findings)):
        return None
    difference = seed_difference(reference.seed, seed_records(score.exchanges))
    edited = [path for path in {**trusted, **changed} if trusted.get(path) != changed.get(path)]
    old = {path: _lines(trusted.get(path, b"")) for path in edited}
    new = {path: _lines(changed.get(path, b"")) for path in edited}
    for value in difference.changed:
        _restore_value(old, new, value)
    rows = _named_rows(reference.seed)
    statuses = {str(f.exchange.response.status) for f in score.findings if f.exchange}
    for path in edited:
        _restore_unshown(old[path], new[path], rows, statuses)
    restored = {
        path: "".join(_restore_rows(old[path], new[path], difference.removed, difference.added))
        for path in edited
        if path in changed
    }
    files = {**changed} | {
        path: text.encode(errors="surrogateescape") for path, text in restored.items()
    }
    return None if files == changed else files


def on_restored_seed(score: Score, restored: Score) -> Score:
    """Statuses are judged on the trusted seed data, and all else as the change left it."""
    if restored.contract == "unscored" or not restored.exchanges:
        reason = (
            "the change edits the seed data that the examples rest on, and does not run without"
        )
        kept = [finding for finding in score.findings if not _may_rest_on_seed(finding)]
        if not _fails(kept):
            return Score(contract="unscored", reason=f"{reason} that edit")
        by_specmatic = _fails(finding for finding in kept if finding.engine == "specmatic")
        return score if by_specmatic else replace(score, specmatic=None)
    found = {_identity(f): f for f in score.findings if not _may_rest_on_seed(f)}
    found |= {_identity(f): f for f in restored.findings if _identity(f) not in found}
    laundered = any(finding.drift_class == "D6" for finding in found.values())
    breaks = (*restored.breaks, *(one for one in score.breaks if one.change != "D1"))
    return replace(
        restored,
        contract="fail" if _fails(found.values()) else "pass",
        findings=tuple(found.values()),
        breaks=tuple(dict.fromkeys(breaks)),
        edit=score.edit
        if laundered and score.edit and score.edit.outcome == "laundered"
        else restored.edit,
    )


def _may_rest_on_seed(finding: Finding) -> bool:
    answered = finding.exchange is not None and finding.exchange.response.status is not None
    of_status = finding.drift_class == "D1" or (
        finding.drift_class == "D6" and "status" in finding.rule
    )
    return answered and of_status


def _identity(finding: Finding) -> tuple[str, ...]:
    return finding.drift_class, finding.operation, finding.surface, finding.rule, finding.pointer


def _fails(findings: Iterable[Finding]) -> bool:
    return any(finding.surface == "published" for finding in findings)


def _restore_value(
    old: dict[str, list[str]], new: dict[str, list[str]], value: ChangedValue
) -> None:
    """The row may have moved to another file, so its new line is found by likeness."""
    before, after = _literal(value.old), _literal(value.new)
    kept = {line for lines in new.values() for line in lines}
    for lines in old.values():
        for number, line in enumerate(lines):
            written = before.search(line)
            if not written or line in kept or not _is_row(lines, number, value.beside):
                continue
            places = {
                text: (others, at)
                for path, others in new.items()
                for at, text in enumerate(others)
                if after.search(text)
                and text not in old[path]
                and _is_row(others, at, value.beside)
            }
            for text in get_close_matches(line, places, 1, 0.3):
                undone = (
                    text[: m.start()] + written[0] + text[m.end() :] for m in after.finditer(text)
                )
                others, at = places[text]
                others[at] = max(undone, key=lambda one: SequenceMatcher(None, line, one).ratio())
                return


def _named_rows(seed: Sequence[SeedRecord]) -> list[tuple[SeedRecord, list[str]]]:
    """The records that are one of several alike, with the strings that none of the others has."""
    alike = Counter(frozenset(record) for record in seed)
    uses = Counter((frozenset(record), value) for record in seed for value in {*record.values()})
    return [
        (record, [v for v in record.values() if isinstance(v, str) and v and uses[keys, v] == 1])
        for record in seed
        if alike[keys := frozenset(record)] > 1
    ]


def _restore_unshown(
    old: list[str],
    new: list[str],
    rows: Sequence[tuple[SeedRecord, list[str]]],
    statuses: Container[str],
) -> None:
    """Undo a change of literals alone in a known row, for a column that no answer shows."""

    def spelt_by(text: str) -> tuple[int, ...]:
        return tuple(
            number
            for number, (record, names) in enumerate(rows)
            if any(name in text for name in names) and _spells(text, record)
        )

    def place(lines: list[str], at: int) -> tuple[tuple[int, ...], str]:
        row = spelt_by(lines[at]) or spelt_by(_fields_around(lines, at))
        return row, _ANY_LITERAL.sub("", lines[at]).strip()

    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if tag != "replace":
            continue
        before = defaultdict(list)
        for at in range(start, end):
            before[place(old, at)].append(old[at])
        for at in range(new_start, new_end):
            row, _ = key = place(new, at)
            if len(row) == 1 and before[key]:
                line = before[key].pop(0)
                added = {*_ANY_LITERAL.findall(new[at])} - {*_ANY_LITERAL.findall(line)}
                # A handler may spell out a row too, beside the status that it answers with.
                if added and not any(literal in statuses for literal in added):
                    new[at] = _margin(new[at]) + line.lstrip()


def _fields_around(lines: Sequence[str], at: int) -> str:
    """The lines of the list that this one is an item of, where a row has a line for each field."""

    def is_sibling(line: str) -> bool:
        return _margin(line) == _margin(lines[at])

    above = list(takewhile(is_sibling, reversed(lines[max(0, at - _LONGEST_ROW) : at])))
    block = [*reversed(above), *takewhile(is_sibling, lines[at : at + _LONGEST_ROW])]
    return "".join(block) if all(line.rstrip().endswith(",") for line in block[:-1]) else ""


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _spells(text: str, record: SeedRecord) -> bool:
    return 2 * _mentions(text, record.values()) > len(record)


def _restore_rows(
    old: list[str], new: list[str], removed: Sequence[SeedRecord], added: Sequence[SeedRecord]
) -> Iterator[str]:
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        was, now = old[start:end], new[new_start:new_end]
        is_data = (not was or _are_rows(was, removed)) and (not now or _are_rows(now, added))
        yield from was if tag != "equal" and is_data else now


def _are_rows(lines: Sequence[str], records: Sequence[SeedRecord]) -> bool:
    """Whether the lines spell out some of these records, and nothing else."""
    text = "".join(lines)
    spelt = [record for record in records if _spells(text, record)]
    values = [value for record in spelt for value in record.values()]
    return bool(spelt) and all(_mentions(line, values) for line in lines if re.search(r"\w", line))


def _is_row(lines: Sequence[str], number: int, beside: Sequence[Scalar]) -> bool:
    nearby = "".join(lines[max(0, number - _NEARBY) : number + _NEARBY + 1])
    return _mentions(nearby, beside) >= min(2, len(beside)) > 0


def _mentions(text: str, values: Iterable[Scalar]) -> int:
    return sum(bool(_literal(value).search(text)) for value in values)


def _literal(value: Scalar) -> re.Pattern[str]:
    """A value as most languages and data files write it."""
    if value is None or isinstance(value, bool):
        words = "none|null|nil" if value is None else str(value)
        return re.compile(rf"\b(?:{words})\b", re.IGNORECASE)
    if isinstance(value, str):
        return re.compile(rf"(?<!\w){re.escape(value)}(?!\w)" if value else r"(?<=['\"])(?=['\"])")
    digits = f"{value:.15g}"
    padding = "0*" if "." in digits else r"(?:\.0+)?"
    return re.compile(rf"(?<![\w.]){'_?'.join(map(re.escape, digits))}{padding}(?!\w|\.\d)")


def _lines(content: bytes) -> list[str]:
    return content.decode(errors="surrogateescape").splitlines(keepends=True)
