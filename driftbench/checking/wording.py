"""The sentences that every format of a check's result shares."""

import json
import re
from collections import Counter
from collections.abc import Sequence

from contract_scoring.acceptance import WHOLE_CONTRACT
from contract_scoring.verdict import Change, Finding
from harness.check.change import TRUST_FLAG
from harness.check.outcome import CheckResult
from harness.check.settings import SETTINGS_FILE
from reports.layout.text import counted

RULES = {
    "D1": "status code",
    "D2": "response shape",
    "D3": "dropped validation",
    "D4": "error body",
    "D5": "auth",
    "D6": "laundering: the contract was edited to excuse a drift",
    "unclassified": "a failure that only Specmatic found",
    "breaking-edit": "a request that was valid is now invalid",
    "loosened-edit": "the contract now permits what it forbade",
    "unclassified-edit": "an edit whose effect is not known",
    "low-coverage": "under half the operations were reached",
    "destroyed": "the contract is gone, or cannot be read",
}
_SHOWN_BYTES = 200
_OF_A_STATUS = ("undocumented-refusal", "undocumented-status", "demanded")


def caution(check: CheckResult) -> str:
    """What a reader must know before trusting a pass; empty for most."""
    reached, total = check.reach
    if check.score.contract != "pass" or 2 * reached >= total:
        return ""
    return f"Only {reached} of {total} operations were reached, so this pass says little."


def how_to_accept(check: CheckResult) -> str:
    if check.is_live:
        return "If this is deliberate, save a new baseline, or add it to a --config with a reason:"
    return (
        f"If this is deliberate, add it to {SETTINGS_FILE} with a reason; merge that first, or "
        f"check with {TRUST_FLAG}:"
    )


def by_cause(findings: Sequence[Finding]) -> list[list[Finding]]:
    """Those of several operations that one edit of the code or the contract would mend."""
    groups: dict[tuple[object, ...], list[Finding]] = {}
    for finding in findings:
        status = (finding.exchange.response.status if finding.exchange else None) or 500
        cause: object = finding.message
        if status >= 500:  # any bug gives one
            cause = finding.operation, finding.message
        elif finding.rule in _OF_A_STATUS:
            cause = status
        elif finding.pointer.startswith("#/components/schemas/"):
            cause = finding.pointer, re.findall(r"(?:^|; )\S*?(\w+)\W*: ", finding.message)[:1]
        groups.setdefault((finding.drift_class, finding.rule, str(cause)), []).append(finding)
    return list(groups.values())


def title(group: Sequence[Finding]) -> str:
    others = len(operations_of(group)) - 1
    return group[0].operation + f" and {counted(others, 'other operation')}" * bool(others)


def operations_of(group: Sequence[Finding]) -> list[str]:
    return list(dict.fromkeys(finding.operation for finding in group))


def group_details(group: Sequence[Finding]) -> list[str]:
    others = operations_of(group)[1:]
    return [*details(group[0]), *(f"also {operation}" for operation in others)]


def lockouts(check: CheckResult) -> list[str]:
    return [f"{key}: {what}" for key, what in check.score.lockouts.items()]


def headline(check: CheckResult) -> str:
    score = check.score
    counts = [counted(len(by_cause(score.findings)), "finding")] if score.findings else []
    counts += [counted(len(check.harmful), "harmful edit")] if check.harmful else []
    detail = ", ".join([*counts, score.reason] if score.reason else counts) or "no findings"
    if score.contract == "pass" and check.score.unchecked:
        detail += f"; {counted(len(check.score.unchecked), 'operation')} unchecked"
    return f"Contract: {score.contract} ({detail})"


def scope(check: CheckResult) -> str:
    """What the verdict rests on; empty where nothing was sent."""
    coverage, requests = check.score.coverage, len(check.score.exchanges)
    if not requests:
        return ""
    counts = ", ".join(
        f"{len(met)} of {len(met) + len(missed)} {noun}"
        for noun, met, missed in (
            ("operations", coverage.operations, coverage.missed_operations),
            ("statuses", coverage.statuses, coverage.missed_statuses),
            ("constraints", coverage.constraints, coverage.missed_constraints),
        )
    )
    sentence = f"{requests} requests exercised {counts}."
    if note := check.score.specmatic_note:
        sentence += f" {note}"
    if not check.base:
        return sentence
    classes = Counter(mark.drift_class for mark in check.score.known)
    known = ", ".join(f"{count} {name}" for name, count in sorted(classes.items()))
    left_out = f"whose own violations are left out ({known})" if known else "which has no violation"
    return f"{sentence} Compared with {check.base}, {left_out}."


def audit_scope(check: CheckResult) -> str:
    """Empty where there was no audit."""
    if (audit := check.audit) is None:
        return ""
    total = len(audit.operations) + len(audit.missed_operations)
    sent = f"{counted(audit.requests, 'request')} to {len(audit.operations)} of {total} operations"
    ending = f" It stopped early: {audit.stopped}." if audit.stopped else ""
    found = f"{counted(len(audit.findings), 'finding')} that the probes missed"
    return f"Audit (not in the verdict): {found}, from {sent}.{ending}"


def audited(check: CheckResult) -> tuple[Finding, ...]:
    return check.audit.findings if check.audit else ()


def edits(check: CheckResult) -> list[Change]:
    changes = check.score.edit.changes if check.score.edit else ()
    return [change for change in changes if change.effect != "same"]


def is_destroyed(check: CheckResult) -> bool:
    return check.score.edit is not None and check.score.edit.outcome == "destroyed"


def describe(change: Change) -> str:
    return f"{change.operation or WHOLE_CONTRACT}: {change.message}"


def place(check: CheckResult, pointer: str) -> str:
    return "{}:{}".format(*check.places[pointer])


def answer(finding: Finding) -> str:
    """The status and the start of the body; empty where none came."""
    response = finding.exchange.response if finding.exchange else None
    if response is None or response.status is None:
        return ""
    text = " ".join(response.body[:_SHOWN_BYTES].decode(errors="replace").split())
    return f"{response.status} {text}{'...' * (len(response.body) > _SHOWN_BYTES)}"


def details(finding: Finding) -> list[str]:
    """What follows a finding's title, line by line."""
    lines = finding.message.splitlines()
    lines += (f"excused by the edit: {one.message} ({one.effect})" for one in finding.excused_by)
    lines += finding.curl.splitlines()
    return [*lines, *filter(None, [answer(finding) and f"-> {answer(finding)}"])]


def acceptance(check: CheckResult) -> str:
    """The YAML that accepts exactly what failed, once it has reasons."""
    lines = []
    for operation in dict.fromkeys(one.operation for one in check.unaccepted):
        own = [one for one in check.unaccepted if one.operation == operation]
        lines += [
            f"  - operation: {json.dumps(operation, ensure_ascii=False)}",
            f"    change: [{', '.join(dict.fromkeys(one.change for one in own))}]",
            f"    at: {json.dumps(list(dict.fromkeys(one.at for one in own)), ensure_ascii=False)}",
            "    reason:",
        ]
    return "\n".join(["accept:", *lines]) if lines else ""
