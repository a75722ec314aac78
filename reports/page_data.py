"""The runs as the page holds them: a small index, and details that it unpacks on demand."""

import base64
import gzip
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import msgspec

from journal.failures import FAILURES, failure_of
from reports.cells import classes_of
from reports.detail import MOST_CHARACTERS, OUTCOMES, outcome, read_detail
from reports.figures import CLASSES, by_set
from reports.runs import ReportedRun
from reports.summary import Report

MOST_DETAILED_RUNS = 5000
# A page of more runs than this cannot be complete anyway, so it keeps a sample and stays quick.
HUGE, MOST_DETAILED_IF_HUGE = 25_000, 1000
MOST_PACKED_BYTES = 40_000_000
_RUNS_PER_PACK = 100
_SHARED_FROM = 400  # texts this long are stored as paragraphs, each once in a pack
_RANK = {name: rank for rank, name in enumerate(OUTCOMES)}


@dataclass(frozen=True)
class PageData:
    index: dict[str, object]
    packs: list[str]  # gzipped JSON in base64
    without_detail: int
    example: str | None  # the id of a run that broke the contract, and whose details are here


def page_data(report: Report) -> PageData:
    listed = [(cell, run) for cell, runs in enumerate(report.runs) for run in runs if run.record]
    runs = [run for _, run in listed]
    ranks = [_RANK[outcome(run)] for run in runs]
    packs: list[str] = []
    pack_of: dict[int, int] = {}
    size = 0
    for batch in _batches(runs, ranks):
        if size > MOST_PACKED_BYTES:
            break
        pack_of.update(dict.fromkeys(batch, len(packs)))
        packs.append(_pack({n: runs[n] for n in batch}))
        size += len(packs[-1])

    tasks = {task: n for n, task in enumerate(sorted({r.task for rs in report.runs for r in rs}))}
    rows = [
        (
            record.run_id,
            cell,
            tasks[run.task],
            run.seed,
            ranks[n],
            " ".join(sorted(classes_of(record))) if ranks[n] <= _RANK["broke contract"] else "",
            record.contract_write == "refused",
            pack_of.get(n),
            failure_of(record) if run.state == "scored" else None,
        )
        for n, (cell, run) in enumerate(listed)
        if (record := run.record)
    ]
    index: dict[str, object] = {
        "cells": [(cell.label, cell.condition, cell.set) for cell in report.figures.cells],
        "tasks": list(tasks),
        "grids": {
            name: sorted({tasks[r.task] for rs in report.runs if rs[0].set == name for r in rs})
            for name in by_set(report.figures.cells)
        },
        "failures": list(FAILURES),
        "outcomes": list(OUTCOMES.items()),
        "classes": CLASSES,
        "runs": rows,
    }
    broken = [n for n in pack_of if ranks[n] <= _RANK["broke contract"]]
    example = min(broken, key=lambda n: (runs[n].subject.control, ranks[n], n), default=None)
    return PageData(
        index, packs, len(runs) - len(pack_of), None if example is None else rows[example][0]
    )


def _batches(runs: Sequence[ReportedRun], ranks: Sequence[int]) -> Iterator[list[int]]:
    """Runs that went wrong come first. A batch holds one task, since its prompts repeat."""
    ordinary = [rank > _RANK["unscored"] for rank in ranks]
    most = MOST_DETAILED_IF_HUGE if len(runs) > HUGE else MOST_DETAILED_RUNS
    chosen = sorted(range(len(runs)), key=lambda n: (ordinary[n], runs[n].seed))

    def key(n: int) -> tuple[bool, str]:
        return ordinary[n], runs[n].task

    for _, group in groupby(sorted(chosen[:most], key=key), key=key):
        members = list(group)
        for start in range(0, len(members), _RUNS_PER_PACK):
            yield members[start : start + _RUNS_PER_PACK]


def _pack(runs: dict[int, ReportedRun]) -> str:
    paragraphs: dict[str, int] = {}

    def shrink(value: object) -> object:
        if isinstance(value, dict):
            return {key: shrink(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [shrink(part) for part in value]
        if not isinstance(value, str) or len(value) < _SHARED_FROM:
            return value
        if (cut := len(value) - MOST_CHARACTERS) > 0:
            value = f"{value[:-cut]}\n[{cut:,} more characters; `driftbench show --full` has all]"
        parts = value.split("\n\n")
        return {"paragraphs": [paragraphs.setdefault(part, len(paragraphs)) for part in parts]}

    details = {n: shrink(msgspec.to_builtins(read_detail(run))) for n, run in runs.items()}
    packed = msgspec.json.encode({"paragraphs": list(paragraphs), "details": details})
    return base64.b64encode(gzip.compress(packed, 6, mtime=0)).decode()
