"""`report --against`: the same runs in two places, one by one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from journal.errors import JournalError
from reports.cells import CellKey, cell_order, scored, tally
from reports.figures import Disagreement, ReplicatedCell, Replication
from reports.layout.text import listed
from reports.runs import Collected, ReportedRun, Subject, disagreement, service_of
from reports.stats.paired import compare_family, pair
from reports.stats.rates import clustered_rate
from reports.versions import mismatches

Match = tuple[ReportedRun, ReportedRun]  # here, and in the other folder


def _counterparts(
    ours: Sequence[ReportedRun], theirs: Sequence[ReportedRun]
) -> dict[Subject, Subject]:
    """By label; or, where each side has just one model of its own, those two."""
    here, there = ({run.subject for run in runs} for runs in (ours, theirs))
    found = {subject: subject for subject in here & there}
    lone = [[s for s in side if not s.control] for side in (here, there)]
    if all(len(side) == 1 for side in lone):
        found[lone[0][0]] = lone[1][0]
    return found


def match_runs(ours: Collected, theirs: Collected) -> list[Match]:
    here, there = ([run for run in side.runs if run.state == "scored"] for side in (ours, theirs))
    others, index = _counterparts(here, there), {run[:4]: run for run in there}
    matches = [
        (run, other)
        for run in sorted(here, key=lambda run: (cell_order(_key(run)), run.task, run.seed))
        if run.subject in others
        and (other := index.get((others[run.subject], run.task, run.condition, run.seed)))
    ]
    if not matches:
        labels = (listed(sorted({run.subject.label for run in side})) for side in (here, there))
        raise JournalError(
            f"{theirs.folders[0].folder}: shares no scored run with the report (the models are "
            f"{' against '.join(name or 'none' for name in labels)}). Runs are matched by label, "
            "task, condition and seed; --label OLD=NEW gives two models one label."
        )
    return matches


def _key(run: ReportedRun) -> CellKey:
    return CellKey(run.set, run.subject, run.condition)


def _cells(matches: Sequence[Match]) -> list[ReplicatedCell]:
    """The cells of one set, whose tests are corrected together."""
    groups: dict[CellKey, list[Match]] = defaultdict(list)
    for match in matches:
        groups[_key(match[0])].append(match)
    sides = [
        [tally(scored(runs))["scbr"] for runs in zip(*group, strict=True)]
        for group in groups.values()
    ]
    differences = compare_family([pair((there, here)) for here, there in sides], service_of)
    return [
        ReplicatedCell(
            set=key.set,
            label=key.subject.label,
            other_label=group[0][1].subject.label,
            condition=key.condition,
            runs=len(group),
            same=sum(not disagreement(*match) for match in group),
            scbr=clustered_rate(here.values()),
            other_scbr=clustered_rate(there.values()),
            difference=difference,
        )
        for (key, group), (here, there), difference in zip(
            groups.items(), sides, differences, strict=True
        )
    ]


def compare_runs(ours: Collected, theirs: Collected, matches: Sequence[Match]) -> Replication:
    (other,) = theirs.folders
    here, there = (sum(run.state == "scored" for run in side.runs) for side in (ours, theirs))
    differing: list[Disagreement] = [d for match in matches if (d := disagreement(*match))]
    by_set = groupby(matches, lambda match: match[0].set)
    return Replication(
        folder=other.folder.resolve().name,
        runs=len(matches),
        same=len(matches) - len(differing),
        only_here=here - len(matches),
        only_there=there - len(matches),
        differs_in=tuple(dict.fromkeys(m.what for m in mismatches([*ours.folders, other]))),
        cells=tuple(cell for _, group in by_set for cell in _cells(list(group))),
        disagreements=tuple(differing),
    )
