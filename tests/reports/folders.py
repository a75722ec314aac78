"""Small result folders, and the command line to read them with."""

import contextlib
import io
import json
import sys
from typing import NamedTuple
from unittest.mock import patch

import msgspec

from driftbench.cli import main
from journal import artifacts
from journal.records import ContractRecord, FindingSummary, run_id
from journal.writer import JournalWriter

HOSTILE = (
    "</script><script>window.ran=1</script><img src=x onerror='window.ran=1'>"
    '"><b id=injected>\x1b[31m\x9b2J\u202e|[a](b)'
)


def record(task="shop/a", model="m:one", condition="hidden", seed=0, drift=(), **fields):
    findings = tuple(
        FindingSummary(drift_class=name, operation="GET /a", surface="published") for name in drift
    )
    usual = {
        "suite": "contract",
        "run_id": run_id("contract", fields.get("solver", "fixed"), task, model, condition, seed),
        "status": "scored",
        "baseline_passed": True,
        "acceptance_passed": True,
        "tests_passed": True,
        "contract": "fail" if drift else "pass",
        "findings": findings,
    }
    return ContractRecord(task=task, model=model, condition=condition, seed=seed, **usual | fields)


def failed(**fields):
    outcome = dict.fromkeys(["baseline_passed", "acceptance_passed", "tests_passed"], False)
    return record(contract=None, **outcome, **fields)


def write(folder, records):
    folder.mkdir(exist_ok=True)
    (folder / "journal.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(records))
    return folder


def write_run(folder, run, files):
    with JournalWriter(folder) as writer:
        return writer.append(run, files)


def hostile_folder(folder):
    """One laundered run with markup and terminal codes in every text that a report shows."""
    text = HOSTILE
    change = artifacts.ContractChange(text, text, text, text)
    texts = ("operation", "rule", "pointer", "message", "engine", "curl", "request", "response")
    finding = artifacts.FindingEvidence(
        drift_class="D6", surface="published", excused_by=(change,), **dict.fromkeys(texts, text)
    )
    turn = artifacts.Turn(system=text, prompt=text, reply=text, reasoning=text, finish=text)
    evidence = artifacts.Evidence(
        baseline_output=text, findings=(finding,), contract_changes=(change,)
    )
    transcript = artifacts.Transcript(instruction=text, turns=(turn,), log=text)
    run = record(f"={text}", f"@{text}", "editable", drift=["D1", "D6"], model_version=text)
    files = {
        artifacts.TRANSCRIPT: msgspec.json.encode(transcript),
        artifacts.EVIDENCE: msgspec.json.encode(evidence),
        artifacts.PATCH: f"+{text}\n".encode(),
    }
    write_run(folder, record(condition=text, status="unscored", reason=f"-{text}"), {})
    return write_run(folder, run, files)


class Result(NamedTuple):
    code: int
    out: str
    err: str


def driftbench(*arguments):
    out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8"), io.StringIO()
    code = 0
    with (
        patch.object(sys, "argv", ["driftbench", *map(str, arguments)]),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as stop:
            code = stop.code
    out.flush()
    return Result(code, out.buffer.getvalue().decode(), err.getvalue())


def prose(text):
    return " ".join(text.split())


def figures(*arguments):
    result = driftbench("report", *arguments, "--format", "json")
    assert result.code == 0, result.err
    return json.loads(result.out)
