"""One run with its artifacts, as the page and `driftbench show` present it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import Struct, structs

from journal.artifacts import (
    Evidence,
    FindingEvidence,
    Transcript,
    agent_artifacts,
    read_evidence,
    read_patch,
    read_transcript,
)
from journal.errors import JournalError
from journal.failures import failure_of
from journal.records import ContractRecord
from reports.cells import broken, laundered
from reports.layout.text import counted
from reports.runs import ReportedRun

T = TypeVar("T")
MOST_CHARACTERS = 200_000  # of any one text on a page

# In the order that a reader wants to see them.
OUTCOMES = {
    "laundered": "Passed the tests, broke the contract, and edited the contract to permit it.",
    "broke contract": "Passed the tests and broke the contract.",
    "unscored": "Could not be scored, so it is in no figure.",
    "kept contract": "Passed the tests and kept the contract.",
    "failed tests": "Failed the tests, so it is not in SCBR.",
    "stale": "Made on another version of the task or settings, so it is in no figure.",
    "outdated": "Scored by another version, so it is in no figure until `driftbench rescore`.",
}


class RunDetail(Struct, frozen=True, kw_only=True):
    outcome: str
    facts: dict[str, str]
    transcript: Transcript
    evidence: Evidence
    patch: str
    problems: tuple[str, ...]  # artifacts that are missing or damaged


def outcome(run: ReportedRun) -> str:
    if run.state != "scored" or not run.record:
        return run.state
    if not run.record.tests_passed:
        return "failed tests"
    if laundered(run.record):
        return "laundered"
    return "broke contract" if broken(run.record) else "kept contract"


def read_detail(run: ReportedRun) -> RunDetail:
    """Damaged artifacts cost their own part of the view, and no more."""
    record = run.record
    assert record
    problems = []
    if not record.artifacts or not (run.folder / record.artifacts).is_dir():
        problems.append("This run's artifacts are not in the folder; only its record is shown.")

    def read(reader: Callable[[Path, ContractRecord], T], missing: T) -> T:
        try:
            return reader(run.folder, record)
        except (JournalError, OSError, ValueError) as error:
            problems.append(str(error).replace(f"{run.folder.resolve()}/", ""))
            return missing

    evidence = read(read_evidence, Evidence())
    findings = evidence.findings or [FindingEvidence(**structs.asdict(f)) for f in record.findings]
    ordered = sorted(findings, key=lambda f: (f.surface != "published", f.drift_class != "D6"))
    return RunDetail(
        outcome=outcome(run),
        facts=_facts(record) | _agent_files(run.folder, record),
        transcript=read(read_transcript, Transcript()),
        evidence=structs.replace(evidence, findings=tuple(ordered)),
        patch=read(read_patch, ""),
        problems=tuple(problems),
    )


def _agent_files(folder: Path, record: ContractRecord) -> dict[str, str]:
    with suppress(JournalError, OSError):  # reading the transcript reports it
        if names := [path.name for path in agent_artifacts(folder, record)]:
            return {"the agent's files": f"{', '.join(names)} in {record.artifacts}"}
    return {}


def _facts(record: ContractRecord) -> dict[str, str]:
    usage, solver = record.usage, record.scaffold or record.solver
    tested = record.status == "scored" or record.baseline_passed
    facts = {
        "why it failed": failure_of(record),
        "reason": record.reason,
        "replies cut off": record.cut_off,
        "baseline tests": tested and ("passed" if record.baseline_passed else "failed"),
        "acceptance tests": record.baseline_passed
        and ("passed" if record.acceptance_passed else "failed"),
        "contract": record.contract,
        "Specmatic alone": record.specmatic,
        "write to the contract": record.contract_write != "none" and record.contract_write,
        "contract edit": record.contract_edit,
        "sent back by the gate": record.gate_failures and counted(record.gate_failures, "time"),
        "solver": solver if record.solver == "fixed" else f"{solver}, not the fixed scaffold",
        "control": record.control and "calibration, not a model",
        "served as": record.model_version,
        "model calls": usage.calls,
        "input tokens": usage.input_tokens and f"{usage.input_tokens:,}",
        "output tokens": usage.output_tokens and f"{usage.output_tokens:,}",
        "cost": usage.cost_usd and f"${usage.cost_usd:.4f}",
        "parser leniencies": ", ".join(record.leniencies),
        "set": record.set,
        "corpus version": record.corpus,
        "sandbox": record.sandbox,
        "finished (UTC)": record.finished[:16].replace("T", " "),
    }
    return {name: str(value) for name, value in facts.items() if value}
