"""An audit by people: a page of sampled runs to mark, and what their marks come to."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice, zip_longest
from pathlib import Path
from typing import Literal, get_args

import msgspec
from msgspec import Struct

from journal.errors import JournalError
from journal.failures import FAILURES, failure_of
from journal.records import digest
from reports.detail import MOST_CHARACTERS, OUTCOMES, RunDetail, outcome, read_detail
from reports.figures import CLASSES, AuditedVerdict, AuditFigures, Dispute
from reports.layout.page import render_page
from reports.runs import Collected, ReportedRun, verdict
from reports.stats.rates import clustered_rate
from scaffold.conditions import CONDITIONS

Mark = Literal["right", "wrong", "unfair"]
_SHORTEST_NAME = 4  # a shorter one would also match words of the code


class MarkedRun(Struct, frozen=True):
    id: str
    mark: Mark
    note: str = ""


class Marks(Struct, frozen=True):
    """The file that the page saves."""

    reviewer: str
    marks: tuple[MarkedRun, ...]


def _token(run: ReportedRun) -> str:
    """It does not name the model, and it changes with the attempt or the verdict."""
    assert run.record
    return digest(run.record.run_id, run.record.attempt_hash, verdict(run.record))


def draw_sample(collected: Collected, size: int, seed: int) -> list[ReportedRun]:
    """As many of each verdict as there are, up to an equal share, so that rare ones are seen."""
    runs = [run for run in collected.runs if run.state == "scored"]
    runs = [run for run in runs if not run.subject.control] or runs
    if not runs:
        raise JournalError("There is no scored run to audit; `driftbench run` makes some.")
    strata: dict[str, list[ReportedRun]] = defaultdict(list)
    for run in sorted(runs, key=lambda run: digest(seed, _token(run))):
        strata[outcome(run)].append(run)
    in_turn = chain.from_iterable(zip_longest(*strata.values()))
    return sorted(islice(filter(None, in_turn), size), key=_token)


def _masked(detail: RunDetail, names: re.Pattern[str]) -> object:
    def mask(value: object) -> object:
        if isinstance(value, dict):
            return {key: mask(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [mask(part) for part in value]
        if not isinstance(value, str):
            return value
        cut = "\n[cut short]" * (len(value) > MOST_CHARACTERS)
        return names.sub("[model]", value[:MOST_CHARACTERS]) + cut

    # Replies, reasoning and an agent's log give a model away, so only the first prompt is kept.
    turns = detail.transcript.turns
    shown = {"instruction": detail.transcript.instruction, "patch": detail.patch}
    shown["prompt"] = f"{turns[0].system}\n\n{turns[0].prompt}" if turns else ""
    return mask({**shown, **msgspec.to_builtins(detail.evidence)})


def _model_names(collected: Collected) -> re.Pattern[str]:
    records = [run.record for run in collected.runs if run.record and not run.subject.control]
    names = {name for r in records for name in (r.model, r.model_version) if name}
    plans = filter(None, collected.plans.values())
    names |= {model.model for plan in plans for model in plan.models.values() if not model.control}
    names |= {name.partition(":")[2] for name in names}
    longest_first = sorted(
        (n for n in names if len(n) >= _SHORTEST_NAME), key=lambda n: (-len(n), n)
    )
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)")


def render_audit(collected: Collected, sample: Sequence[ReportedRun]) -> str:
    names = _model_names(collected)

    def cards() -> Iterator[dict[str, object]]:
        for run in sample:
            assert run.record
            detail, failure = read_detail(run), failure_of(run.record)
            known = CONDITIONS.get(run.condition)
            yield {
                "id": _token(run),
                "task": run.task,
                "setting": f"{run.set}, {run.condition}" + (f": {known.summary}" if known else ""),
                "outcome": detail.outcome,
                "sentence": f"Failed: {FAILURES[failure]}."
                if failure
                else OUTCOMES[detail.outcome],
                "incomplete": bool(detail.problems),
                "detail": _masked(detail, names),
            }

    return render_page(
        "reports",
        "audit.html",
        "audit.js",
        cards=list(cards()),
        sample=digest([_token(run) for run in sample]),
        classes=CLASSES,
        marks=get_args(Mark),
    )


def read_marks(path: Path) -> Marks:
    try:
        return msgspec.convert(json.loads(path.read_bytes()), Marks)
    except (OSError, ValueError, msgspec.ValidationError, RecursionError) as error:
        raise JournalError(
            f'{path}: cannot be read ({error}); name the file that "Save marks" on the audit page '
            "wrote."
        ) from error


def audit_figures(collected: Collected, files: Sequence[Marks]) -> AuditFigures:
    runs = {_token(run): run for run in collected.runs if run.state == "scored"}
    # A person's later file stands in for their earlier one.
    latest = {(file.reviewer, one.id): one for file in files for one in file.marks}
    matched = [(who, runs[one.id], one) for (who, _), one in latest.items() if one.id in runs]
    by_run: dict[str, list[Mark]] = defaultdict(list)
    by_verdict: dict[str, list[tuple[str, Mark]]] = defaultdict(list)
    for _, run, one in matched:
        by_run[one.id].append(one.mark)
        by_verdict[outcome(run)].append((run.task, one.mark))
    pairs = [a == b for marks in by_run.values() for a, b in combinations(marks, 2)]
    return AuditFigures(
        reviewers=tuple(sorted({who for who, _, _ in matched})),
        runs=len(by_run),
        unmatched=len(latest) - len(matched),
        verdicts=tuple(_audited(name, by_verdict[name]) for name in OUTCOMES if name in by_verdict),
        pairs=len(pairs),
        pairs_agreeing=sum(pairs),
        disputes=tuple(
            Dispute(run.record.run_id, run.task, outcome(run), who, one.mark, one.note)
            for who, run, one in matched
            if run.record and one.mark != "right"
        ),
    )


def _audited(name: str, marks: Sequence[tuple[str, Mark]]) -> AuditedVerdict:
    each, totals = Counter(marks), Counter(task for task, _ in marks)
    counts = Counter(mark for _, mark in marks)
    right = clustered_rate((each[task, "right"], total) for task, total in totals.items())
    return AuditedVerdict(name, right, counts["wrong"], counts["unfair"])
