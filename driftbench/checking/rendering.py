"""A check's result, for a terminal and for a script."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from contract_scoring.contract import Contract
from contract_scoring.exchange import Exchange
from contract_scoring.verdict import Finding, Score

_LISTED = 10
_SHOWN_BYTES = 200


def as_json(result: Score) -> dict[str, Any]:
    findings = [
        msgspec.to_builtins(finding) | {"exchange": _readable(finding.exchange)}
        for finding in result.findings
    ]
    return {
        "format": 1,
        "contract": result.contract,
        "reason": result.reason,
        "findings": findings,
        "coverage": result.coverage,
        "requests": len(result.exchanges),
    }


def as_text(result: Score, contract: Contract) -> str:
    lines = [line for finding in result.findings for line in _finding(finding, contract)]
    coverage = result.coverage
    counts = []
    for noun, met, missed in (
        ("operations", coverage.operations, coverage.missed_operations),
        ("statuses", coverage.statuses, coverage.missed_statuses),
        ("constraints", coverage.constraints, coverage.missed_constraints),
    ):
        counts.append(f"{len(met)} of {len(met) + len(missed)} {noun}")
        if missed and coverage.operations:
            lines += [f"{noun.capitalize()} not exercised:", *_some(missed), ""]
    if result.exchanges:
        lines.append(f"{len(result.exchanges)} requests exercised {', '.join(counts)}.")
    number = len(result.findings)
    detail = result.reason or f"{number or 'no'} finding{'' if number == 1 else 's'}"
    return "\n".join([*lines, f"Contract: {result.contract} ({detail})"])


def _finding(finding: Finding, contract: Contract) -> Iterator[str]:
    file, line = contract.locate(finding.pointer or "#")
    yield f"{finding.drift_class}  {finding.operation}  ({file}:{line})"
    yield f"    {finding.message}"
    if finding.exchange:
        response = finding.exchange.response
        yield f"    {finding.curl}"
        if response.status is not None:
            text = " ".join(response.body[:_SHOWN_BYTES].decode(errors="replace").split())
            yield f"    -> {response.status} {text}{'...' * (len(response.body) > _SHOWN_BYTES)}"
    yield ""


def _some(lines: Sequence[str]) -> Iterator[str]:
    yield from (f"    {line}" for line in lines[:_LISTED])
    if len(lines) > _LISTED:
        yield f"    and {len(lines) - _LISTED} more (--format json lists all)"


def _readable(exchange: Exchange | None) -> dict[str, Any] | None:
    """With bodies as text, where JSON would otherwise hold base64."""
    if exchange is None:
        return None
    return {
        name: msgspec.to_builtins(part) | {"body": part.body.decode(errors="replace")}
        for name, part in (("request", exchange.request), ("response", exchange.response))
    }
