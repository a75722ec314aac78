"""Tells a change to a service's seed data from a change to its API. Pure.

Examples rest on the seed data, so editing a row can fail one without any drift. Excusing every
failure on that row would hide a dropped check, so the edit is undone in the source and the rest
of the change is scored again. A line is undone only where the answers confirm that it is data.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches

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
        return score if _fails(kept) else Score(contract="unscored", reason=f"{reason} that edit")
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
    spelt = [r for r in records if 2 * _mentions(text, r.values()) > len(r)]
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
