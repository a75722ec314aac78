"""One run in the terminal."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from textwrap import indent

from journal.artifacts import ContractChange, FindingEvidence
from journal.errors import JournalError
from reports.detail import OUTCOMES, RunDetail
from reports.figures import CLASSES
from reports.layout.table import WIDTH, wrap
from reports.layout.text import counted, listed, visible
from reports.runs import ReportedRun, collect

_MOST_LINES = 30


def find_run(folder: Path, wanted: str) -> ReportedRun:
    """By its id, or by a start of it that no other run shares."""
    runs = {run.record.run_id: run for run in collect([folder]).runs if run.record}
    found = [wanted] if wanted in runs else sorted(n for n in runs if n.startswith(wanted))
    if len(found) == 1:
        return runs[found[0]]
    if found:
        raise JournalError(f'{folder}: "{wanted}" starts {listed(found)}; give more of the id.')
    near = "".join(f" Did you mean {name}?" for name in get_close_matches(wanted, runs, 1))
    raise JournalError(
        f'{folder}: holds no run "{wanted}".{near} '
        f"`driftbench report {folder} --format csv` lists the ids."
    )


def render_run(run: ReportedRun, detail: RunDetail, *, full: bool = False) -> str:
    """Without `full`, prompts are left out, and long texts but the patch are shortened."""
    assert run.record
    key = [run.task, run.subject.label, run.condition, f"seed {run.seed}", run.record.run_id]
    top = [wrap(", ".join(key)), wrap(OUTCOMES[detail.outcome]), ""]
    top += (wrap(f"{name}: {value}", "  ", "    ") for name, value in detail.facts.items())
    top += (wrap(problem, "! ", "  ") for problem in detail.problems)
    sections = [
        f"{f'== {title} ':=<{WIDTH}}\n{body}" for title, body in _sections(detail, full) if body
    ]
    return "\n\n".join(["\n".join(top), *sections])


def _sections(detail: RunDetail, full: bool) -> Iterator[tuple[str, str]]:
    transcript, evidence = detail.transcript, detail.evidence
    yield "Instruction", _block(transcript.instruction, True)
    yield "Findings", "\n\n".join(_finding(finding, full) for finding in evidence.findings)
    yield "Unrequested edits to the contract", "\n".join(map(_change, evidence.contract_changes))
    yield "Patch", _block(detail.patch, True)
    for number, turn in enumerate(transcript.turns, 1):
        if full:
            yield f"Call {number}: system prompt", _block(turn.system, full)
            yield f"Call {number}: prompt", _block(turn.prompt, full)
            yield f"Call {number}: reasoning", _block(turn.reasoning, full)
        ended = "" if turn.finish == "stop" else f" (ended: {visible(turn.finish)})"
        yield f"Call {number}: reply{ended}", _block(turn.reply, full) or "  (empty)"
    yield "The agent's output", _block(transcript.log, full, tail=True)
    for name, output in (
        ("baseline", evidence.baseline_output),
        ("acceptance", evidence.acceptance_output),
    ):
        if full or detail.facts.get(f"{name} tests") == "failed":
            yield f"{name.capitalize()} tests", _block(output, full, tail=True)


def _finding(finding: FindingEvidence, full: bool) -> str:
    name = f"{finding.drift_class} {CLASSES.get(finding.drift_class, '')}".strip()
    lines = [
        wrap(f"{name}: {finding.operation} ({finding.surface} surface)"),
        wrap(finding.message, "  ", "  "),
        wrap(finding.pointer and f"at {finding.pointer}", "  ", "  "),
    ]
    for title, body in (
        ("request", _block(finding.request, full)),
        ("response", _block(finding.response, full)),
        ("excused by", "\n".join(map(_change, finding.excused_by))),
        ("reproduce", _block(finding.curl, True)),
    ):
        if body:
            lines += [f"  {title}:", indent(body, "  ")]
    return "\n".join(filter(None, lines))


def _change(change: ContractChange) -> str:
    where = f"{change.operation}: " if change.operation else ""
    return wrap(f"{change.effect}: {where}{change.message} ({change.pointer})", "  ", "    ")


def _block(text: str, whole: bool, *, tail: bool = False) -> str:
    """Indented, so that a model's text cannot pass for a heading of this view."""
    lines = visible(text.replace("\r\n", "\n")).strip("\n").splitlines()
    if not whole and len(lines) > _MOST_LINES:
        cut = f"[{counted(len(lines) - _MOST_LINES, 'more line')}; --full shows all]"
        lines = [cut, *lines[-_MOST_LINES:]] if tail else [*lines[:_MOST_LINES], cut]
    return indent("\n".join(lines), "  ")
