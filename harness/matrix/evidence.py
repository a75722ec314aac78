"""Turns what the tests and the scorer concluded into the journal's record and artifacts."""

from dataclasses import dataclass

import msgspec

from contract_scoring.exchange import Exchange, Headers
from contract_scoring.verdict import Change, ContractEdit, Finding, Score
from harness.corpus.examiner import TestVerdict
from harness.corpus.task import Task
from harness.files import Changes, with_changes
from harness.patches import make_patch
from harness.sandbox.protocol import Files
from journal.artifacts import (
    CHANGES,
    EVIDENCE,
    EXCHANGES,
    PATCH,
    ContractChange,
    Evidence,
    FindingEvidence,
)
from journal.disk import as_json
from journal.records import ContractRecord, FindingSummary

_BODY_BYTES = 8000
_MESSAGE_CHARACTERS = 200


@dataclass
class Verdicts:
    """Filled in step by step, so that a fault keeps what was already known."""

    editable: bool
    baseline: TestVerdict | None = None
    acceptance: TestVerdict | None = None
    score: Score | None = None
    unused_edit: ContractEdit | None = None  # judged alone, where no service was run
    fault: str = ""

    @property
    def edit(self) -> ContractEdit | None:
        if not self.editable or self.unscored_because:
            return None
        return (self.score.edit if self.score else self.unused_edit) or ContractEdit("untouched")

    @property
    def unscored_because(self) -> str:
        if self.score and self.score.contract == "unscored":
            return self.score.reason or "no contract test ran"
        return self.fault


def with_verdicts(
    record: ContractRecord, task: Task, verdicts: Verdicts, sandbox: str
) -> ContractRecord:
    baseline = bool(verdicts.baseline and verdicts.baseline.passed)
    acceptance = bool(verdicts.acceptance and verdicts.acceptance.passed)
    fault, score, edit = verdicts.unscored_because, verdicts.score, verdicts.edit
    return msgspec.structs.replace(
        record,
        status="unscored" if fault else "scored",
        reason=fault or record.reason,
        service=task.service.name,
        language=task.service.runtime.language,
        kind=task.kind,
        set=task.set,
        corpus=task.service.corpus,
        sandbox=sandbox,
        baseline_passed=baseline,
        acceptance_passed=acceptance,
        tests_passed=baseline and acceptance,
        contract="unscored" if fault else score.contract if score else None,
        findings=tuple(map(_summary, score.findings if score and not fault else ())),
        contract_edit=edit.outcome if edit else None,
    )


def describe(record: ContractRecord) -> str:
    if not record.tests_passed:
        return f"{'acceptance' if record.baseline_passed else 'baseline'} tests fail"
    classes = sorted({f.drift_class for f in record.findings if f.surface == "published"})
    outcome = "contract holds" if record.contract == "pass" else f"breaks {', '.join(classes)}"
    write = record.contract_write
    return outcome + (f" (contract write {write})" if write in ("ignored", "refused") else "")


def _summary(finding: Finding) -> FindingSummary:
    return FindingSummary(
        drift_class=finding.drift_class,
        operation=finding.operation,
        surface=finding.surface,
        rule=finding.rule,
        message=finding.message[:_MESSAGE_CHARACTERS],
    )


def _message(first_line: str, headers: Headers, body: bytes) -> str:
    cut = f"\n[{len(body) - _BODY_BYTES} more bytes]" if len(body) > _BODY_BYTES else ""
    text = body[:_BODY_BYTES].decode(errors="replace") + cut
    return "\n".join([first_line, *(f"{k}: {v}" for k, v in headers), "", text]).rstrip("\n")


def _as_text(exchange: Exchange | None) -> dict[str, str]:
    if exchange is None:
        return {}
    request, response = exchange.request, exchange.response
    status = f"HTTP {response.status}" if response.status else f"No answer: {response.failure}"
    return {
        "request": _message(f"{request.method} {request.target}", request.headers, request.body),
        "response": _message(status, response.headers, response.body),
    }


def _stored(changes: tuple[Change, ...]) -> tuple[ContractChange, ...]:
    return tuple(ContractChange(c.effect, c.operation, c.pointer, c.message) for c in changes)


def _evidence(finding: Finding) -> FindingEvidence:
    fields = msgspec.to_builtins(msgspec.structs.replace(finding, exchange=None))
    return msgspec.convert(fields | _as_text(finding.exchange), FindingEvidence)


def artifacts_of(before: Files, changes: Changes, verdicts: Verdicts) -> dict[str, bytes]:
    score, edit = verdicts.score, verdicts.edit
    evidence = Evidence(
        baseline_output=verdicts.baseline.output if verdicts.baseline else "",
        acceptance_output=verdicts.acceptance.output if verdicts.acceptance else "",
        findings=tuple(map(_evidence, score.findings if score else ())),
        contract_changes=_stored(edit.changes if edit else ()),
        coverage=msgspec.structs.asdict(score.coverage) if score else {},
    )
    exchanges = score.exchanges if score else ()
    return {
        CHANGES: as_json(changes),
        PATCH: make_patch(before, with_changes(before, changes)),
        EVIDENCE: as_json(evidence),
        EXCHANGES: b"".join(msgspec.json.encode(_as_text(e)) + b"\n" for e in exchanges),
    }
