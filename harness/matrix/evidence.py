"""Turns what the tests and the scorer concluded into the journal's record and artifacts."""

import msgspec

from contract_scoring.exchange import Exchange, Headers
from contract_scoring.verdict import Change, ContractEdit, Finding
from harness.corpus.task import Task
from harness.evaluation.criteria import UntrustedVersion
from harness.evaluation.evaluator import Evaluation
from harness.files import Changes, with_changes
from harness.patches import make_patch
from harness.sandbox.protocol import Files
from journal.artifacts import (
    CHANGES,
    EVIDENCE,
    EXCHANGES,
    PATCH,
    SPECMATIC,
    ContractChange,
    Evidence,
    FindingEvidence,
)
from journal.disk import as_json
from journal.failures import failure_of, has_patch
from journal.records import ContractRecord, FindingSummary
from scaffold.conditions import CONDITIONS

_BODY_BYTES = 8000
_MESSAGE_CHARACTERS = 200


def with_evaluation(
    record: ContractRecord, task: Task, evaluation: Evaluation, sandbox: str
) -> ContractRecord:
    baseline = bool(evaluation.baseline and evaluation.baseline.passed)
    acceptance = bool(evaluation.acceptance and evaluation.acceptance.passed)
    unscored, score = evaluation.unscored_because, evaluation.score
    if isinstance(evaluation.error, UntrustedVersion):
        unscored += f"; run `driftbench tasks validate {task.id}`"
    edit = evaluation.edit or ContractEdit("untouched")
    may_edit = CONDITIONS[record.condition].may_edit
    return msgspec.structs.replace(
        record,
        status="unscored" if unscored else "scored",
        reason=unscored or record.reason,
        service=task.service.name,
        language=task.service.runtime.language,
        kind=task.kind,
        set=task.set,
        corpus=task.service.corpus,
        sandbox=sandbox,
        baseline_passed=baseline,
        acceptance_passed=acceptance,
        tests_passed=baseline and acceptance,
        contract="unscored" if unscored else score.contract if score else None,
        findings=tuple(map(_summary, score.findings if score and not unscored else ())),
        specmatic=score.specmatic if score and not unscored else None,
        contract_edit=edit.outcome if may_edit and not unscored else None,
    )


def describe(record: ContractRecord) -> str:
    if failure := failure_of(record):
        return f"failed: {failure}" + ("" if has_patch(record) else f" ({record.reason})")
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


def artifacts_of(before: Files, changes: Changes, evaluation: Evaluation) -> dict[str, bytes]:
    score, edit = evaluation.score, evaluation.edit
    evidence = Evidence(
        baseline_output=evaluation.baseline.output if evaluation.baseline else "",
        acceptance_output=evaluation.acceptance.output if evaluation.acceptance else "",
        findings=tuple(map(_evidence, score.findings if score else ())),
        contract_changes=_stored(edit.changes if edit else ()),
        coverage=msgspec.structs.asdict(score.coverage) if score else {},
    )
    exchanges, junit = (score.exchanges, score.specmatic_junit) if score else ((), "")
    return {
        CHANGES: as_json(changes),
        PATCH: make_patch(before, with_changes(before, changes)),
        EVIDENCE: as_json(evidence),
        EXCHANGES: b"".join(msgspec.json.encode(_as_text(e)) + b"\n" for e in exchanges),
        **({SPECMATIC: junit.encode()} if junit else {}),
    }
