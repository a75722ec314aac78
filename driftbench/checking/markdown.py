"""A check's result as a comment on a pull request."""

import re
from collections.abc import Iterator, Sequence

from contract_scoring.verdict import Finding
from driftbench.checking import wording
from harness.check.outcome import CheckResult
from reports.layout.markdown import escape
from reports.layout.text import visible

# GitHub refuses a comment of more than 65,536 characters.
_MAX_FINDINGS = 12
_MAX_ITEMS = 25
_MAX_BLOCK = 2500
_MAX_LINE = 200


def as_markdown(check: CheckResult) -> str:
    title, _, output = wording.headline(check).partition("\n")
    findings, caution = wording.by_cause(check.score.findings), wording.caution(check)
    parts = [f"**{escape(caution)}**" * bool(caution)]
    parts += [f"## {escape(title + ')' * bool(output))}", escape(wording.scope(check))]
    parts += [_block(output.removesuffix(")"), "text")] if output else []
    parts += (part for one in findings[:_MAX_FINDINGS] for part in _finding(check, one))
    if rest := findings[_MAX_FINDINGS:]:
        parts += _section("More findings", [f"{g[0].drift_class} {wording.title(g)}" for g in rest])
    edits = [f"{one.effect}: {wording.describe(one)}" for one in wording.edits(check)]
    accepted = [f"{one.change} {one.operation} at {one.at}: {one.reason}" for one in check.accepted]
    parts += _section("Contract edits", edits)
    parts += _section("Accepted", accepted)
    parts += _section("Access", wording.lockouts(check))
    parts += _section("Unchecked", [f"{key}: {why}" for key, why in check.score.unchecked.items()])
    audited = [f"{f.drift_class} {f.operation}: {f.message}" for f in wording.audited(check)]
    parts += [*_section("Found only by the audit", audited), escape(wording.audit_scope(check))]
    if entries := wording.acceptance(check):
        parts += [escape(wording.how_to_accept(check)), _block(entries, "yaml")]
    return "\n\n".join(filter(None, parts))


def _finding(check: CheckResult, group: Sequence[Finding]) -> Iterator[str]:
    finding = group[0]
    yield f"### {finding.drift_class} {escape(wording.title(group))}"
    where = wording.place(check, finding.pointer)
    yield escape(f"{wording.RULES[finding.drift_class].capitalize()} ({where})")
    yield _block("\n".join(wording.group_details(group)), "text")


def _section(title: str, items: Sequence[str]) -> list[str]:
    lines = [f"- {escape(item[:_MAX_LINE])}" for item in items[:_MAX_ITEMS]]
    if len(items) > _MAX_ITEMS:
        lines.append(f"- and {len(items) - _MAX_ITEMS} more; `--format json` lists all")
    return [f"### {title}", "\n".join(lines)] if lines else []


def _block(text: str, language: str) -> str:
    """Fenced so that nothing a service says can close it."""
    text = visible(text)
    if len(text) > _MAX_BLOCK:
        text = f"{text[:_MAX_BLOCK]}\n... cut short; --format json has it whole"
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"
