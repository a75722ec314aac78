"""Probes of the metrics themselves: can they reach 1.0, and do they notice wrong concepts?"""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from harness.errors import InputError
from journal.artifacts import artifact_path
from journal.reader import JOURNAL
from journal.standing import read_sorted_runs
from reports.layout.table import Table
from reports.layout.text import counted
from suites.belief.controls import oracle
from suites.belief.figures import mean_of
from suites.belief.format.metrics import METRICS, Scores, compute_amb, compute_scores
from suites.belief.format.ontology import Ontology, ontology_for, read_ontology
from suites.belief.format.records import LISTS, Item
from suites.belief.format.shapes import (
    TEXT,
    Fields,
    Rejection,
    check_scorable,
    check_truth,
    read_json,
)
from suites.belief.report import number
from suites.belief.scenarios import Scenario, json_files
from suites.belief.suite import BELIEF, STATE, BeliefRecord, submit

_CONCEPT_KEYS = ("core_id", "source_core_id", "target_core_id")


class Ceiling(Struct, frozen=True):
    status: str
    ban_reason: str | None
    scores: Scores
    AMB: float | None
    reached: bool


def probe_oracle(scenario: Scenario) -> Ceiling:
    state = oracle(scenario)
    _, verdict = submit(scenario, state, "oracle")
    scores = {metric: verdict["scores"][metric] for metric in METRICS}
    amb = compute_amb(state["transitions"], scenario.truth.get("ambivalence"))
    reached = all(score in (None, 1.0) for score in (*scores.values(), amb))
    return Ceiling(verdict["status"], verdict["ban_reason"], scores, amb, reached)


def oracle_table(ceilings: Mapping[str, Ceiling]) -> Table:
    rows = [
        (
            name.partition("/")[2],
            ceiling.status,
            *map(number, (*ceiling.scores.values(), ceiling.AMB)),
        )
        for name, ceiling in ceilings.items()
    ]
    short = [
        f"{name} ({c.ban_reason or 'below 1.0'})" for name, c in ceilings.items() if not c.reached
    ]
    note = f"Short of the ceiling: {'; '.join(short)}." if short else "Every defined metric is 1.0."
    return Table("Oracle", ("scenario", "verdict", *METRICS, "AMB"), rows, note=note)


@dataclass(frozen=True)
class Sample:
    model: str
    state: Item
    truth: Item
    concepts: Sequence[str]


class Shuffled(Struct, frozen=True):
    mean_before: float | None
    mean_after: float | None
    pct_unchanged: float
    pct_improved: float


class Invariance(Struct, frozen=True):
    states: int
    skipped: int  # for having no nodes
    trials: int
    metrics: dict[str, Shuffled]


def oracle_samples(pack: Sequence[Scenario]) -> list[Sample]:
    return [Sample("control:oracle", oracle(s), s.truth, list(s.ontology)) for s in pack]


def read_samples(paths: Sequence[Path], ontology: Path | None) -> list[Sample]:
    """From result folders, state files and folders of them."""
    try:
        own = [read_ontology(ontology)] if ontology else []
        return [_sample(file, model, own) for path in paths for file, model in _state_files(path)]
    except Rejection as fault:
        raise InputError(f"{fault.reason}.") from None


def _state_files(path: Path) -> Iterator[tuple[Path, str]]:
    if not (path / JOURNAL).is_file():
        yield from ((file, "") for file in (json_files(path) if path.is_dir() else [path]))
        return
    for record in read_sorted_runs(path, BeliefRecord, BELIEF.name).scored:
        if not (file := artifact_path(path, record, STATE)):
            raise InputError(f"{path}: run {record.run_id} has lost its {STATE}; restore it.")
        yield file, record.model


def _sample(path: Path, model: str, own: Sequence[Ontology]) -> Sample:
    content = read_json(path, "MALFORMED_SUBMISSION")
    try:
        file = Fields(content, "file")
        state, truth = file.get("state"), file.get("ground_truth")
        check_scorable(state)
        check_truth(truth)
        concepts = file.each("concepts", TEXT) or list(ontology_for(truth, own) or ())
        model = model or file.get("model", TEXT, "states")
    except Rejection as fault:
        raise InputError(f"{path}: {fault.reason}; name a result folder or a state file.") from None
    if not concepts:
        raise InputError(f"{path}: no known ontology holds its concepts; pass --ontology.")
    return Sample(model, state, truth, concepts)


def _relabelled(sample: Sample, seed: int) -> Item:
    shuffled = sorted(sample.concepts)
    random.Random(seed).shuffle(shuffled)
    new = dict(zip(sorted(sample.concepts), shuffled, strict=True))

    def renamed(record: Item) -> Item:
        held = (key for key in _CONCEPT_KEYS if isinstance(record.get(key), str))
        return {**record, **{key: new.get(record[key], record[key]) for key in held}}

    return {name: list(map(renamed, sample.state[name])) for name in LISTS}


def probe_labels(samples: Sequence[Sample], seeds: int) -> dict[str, Invariance]:
    groups: dict[str, list[Sample]] = defaultdict(list)
    for sample in samples:
        groups[sample.model].append(sample)
    if not any(sample.state["nodes"] for sample in samples):
        raise InputError("no state with nodes was found; name a result folder or state files.")
    return {model: _invariance(groups[model], seeds) for model in sorted(groups)}


def _invariance(samples: Sequence[Sample], seeds: int) -> Invariance:
    usable = [sample for sample in samples if sample.state["nodes"]]
    trials: list[tuple[Scores, Scores]] = []
    for sample in usable:
        before = compute_scores(sample.state, sample.truth)
        trials += (
            (before, compute_scores(_relabelled(sample, s), sample.truth)) for s in range(seeds)
        )
    metrics = {m: _shuffled([(b[m], a[m]) for b, a in trials]) for m in METRICS if trials}
    return Invariance(len(usable), len(samples) - len(usable), len(trials), metrics)


def _shuffled(pairs: Sequence[tuple[float | None, float | None]]) -> Shuffled:
    improved = sum(b is not None and a is not None and a > b for b, a in pairs)
    return Shuffled(
        mean_of(before for before, _ in pairs),
        mean_of(after for _, after in pairs),
        100 * sum(before == after for before, after in pairs) / len(pairs),
        100 * improved / len(pairs),
    )


def invariance_table(model: str, result: Invariance) -> Table:
    rows = [
        (name, *(number(getattr(shuffled, key), places) for shuffled in result.metrics.values()))
        for name, key, places in (
            ("mean before", "mean_before", 4),
            ("mean after", "mean_after", 4),
            ("% unchanged", "pct_unchanged", 1),
            ("% improved", "pct_improved", 1),
        )
    ]
    extent = f"{counted(result.states, 'state')}, {counted(result.trials, 'trial')}"
    return Table(
        f"{model}, with concept ids shuffled",
        ("", *result.metrics),
        rows if result.metrics else [],
        note=f"{extent}; {result.skipped} skipped for having no nodes.",
    )
