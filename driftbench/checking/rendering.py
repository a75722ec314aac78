"""A check's result, for a terminal and for a script."""

import json
from collections.abc import Sequence
from typing import Any

import msgspec

from contract_scoring.exchange import Exchange
from contract_scoring.verdict import Finding
from driftbench.checking import wording
from harness.check.outcome import CheckResult

_LISTED = 10


def as_json(check: CheckResult) -> str:
    score = check.score
    result: dict[str, Any] = {
        "caution": wording.caution(check),
        "format": 1,
        "contract": score.contract,
        "reason": score.reason,
        "specmatic": score.specmatic,
        "specmatic_note": score.specmatic_note,
        "findings": _plain(score.findings),
        "coverage": score.coverage,
        "requests": len(score.exchanges),
        "unchecked": [
            {"operation": key, "reason": why} for key, why in check.score.unchecked.items()
        ],
        "base": check.base or None,
        "contract_edit": score.edit,
        "known": check.score.known,
        "accepted": check.accepted,
        "lockouts": [{"operation": key, "what": what} for key, what in score.lockouts.items()],
    }
    if check.audit:
        result["audit"] = msgspec.to_builtins(check.audit) | {
            "findings": _plain(check.audit.findings)
        }
    return json.dumps(msgspec.to_builtins(result), indent=2)


def as_text(check: CheckResult) -> str:
    coverage, caution = check.score.coverage, wording.caution(check)
    lines = [caution, ""] if caution else []
    for group in wording.by_cause(check.score.findings):
        where = wording.place(check, group[0].pointer)
        title = f"{group[0].drift_class}  {wording.title(group)}  ({where})"
        lines += [title, *(f"    {line}" for line in wording.group_details(group)), ""]
    for finding in wording.audited(check):
        title = f"Audit: {finding.drift_class}  {finding.operation}"
        lines += [title, *(f"    {line}" for line in wording.details(finding)), ""]
    edits = [f"{one.effect:<12}  {wording.describe(one)}" for one in wording.edits(check)]
    accepted = [f"{one.change}  {one.operation}  {one.at}: {one.reason}" for one in check.accepted]
    lines += _section("Contract edits", edits, most=len(edits))
    lines += _section("Accepted", accepted, most=len(accepted))
    lines += _section("Access", wording.lockouts(check))
    lines += _section("Unchecked", [f"{key}: {why}" for key, why in check.score.unchecked.items()])
    if coverage.operations and not check.base:
        lines += _section("Statuses not exercised", coverage.missed_statuses)
        lines += _section("Constraints not exercised", coverage.missed_constraints)
    if entries := wording.acceptance(check):
        lines += [wording.how_to_accept(check), entries, ""]
    summary = wording.scope(check), wording.audit_scope(check), wording.headline(check)
    return "\n".join([*lines, *filter(None, summary)])


def _section(title: str, items: Sequence[str], most: int = _LISTED) -> list[str]:
    lines = [f"    {item}" for item in items[:most]]
    if len(items) > most:
        lines.append(f"    and {len(items) - most} more (--format json lists all)")
    return [f"{title}:", *lines, ""] if lines else []


def _plain(findings: Sequence[Finding]) -> list[dict[str, Any]]:
    return [msgspec.to_builtins(one) | {"exchange": _readable(one.exchange)} for one in findings]


def _readable(exchange: Exchange | None) -> dict[str, Any] | None:
    """With bodies as text, where JSON would otherwise hold base64."""
    if exchange is None:
        return None
    return {
        name: msgspec.to_builtins(part) | {"body": part.body.decode(errors="replace")}
        for name, part in (("request", exchange.request), ("response", exchange.response))
    }
