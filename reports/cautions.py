"""What a reader must know before trusting the figures."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from reports.figures import Provenance
from reports.layout.text import counted, listed
from reports.runs import Collected, State

_NOT_COUNTED: dict[State, str] = {
    "pending": "Incomplete: {runs} pending. Repeat the `driftbench run` command to finish.",
    "unscored": "{runs} unscored and in no figure{why}. The next `driftbench run` tries again.",
    "stale": "{runs} stale and in no figure: the task, scaffold or model settings have changed "
    "since. `driftbench run --redo-stale` redoes them.",
    "outdated": "{runs} outdated and in no figure: the scoring has changed since. "
    "`driftbench rescore` brings them back, with no model call.",
    "left_out": "{runs} left out{why}.",
}


def cautions(collected: Collected, provenance: Provenance) -> Iterator[str]:
    yield from _not_counted(collected)
    waiting = {run.subject.model for run in collected.runs if run.state == "pending"}
    for plan in filter(None, collected.plans.values()):
        for label, parked in plan.parked.items():
            if label in waiting:
                until = f" until {parked.resume_at}" if parked.resume_at else ""
                yield f"{label} is parked{until}: {parked.reason.rstrip('.')}."
    for model in provenance.models:
        if len(model.served_versions) > 1:
            yield (
                f"The served version of {model.label} changed between runs "
                f"({listed(model.served_versions)}); its figures mix them."
            )
        if len(model.scaffolds) > 1:
            yield f"The figures of {model.label} mix scaffolds ({listed(model.scaffolds)})."
    if outside := [model.label for model in provenance.models if model.solver != "fixed"]:
        yield (
            f"Not the fixed scaffold: {', '.join(outside)}. These figures measure the model "
            "together with its own tools and prompts."
        )
    yield from _uneven_tasks(collected)
    yield from collected.warnings


def _not_counted(collected: Collected) -> Iterator[str]:
    states = Counter(run.state for run in collected.runs)
    reasons: dict[State, Counter[str]] = defaultdict(Counter)
    for run in collected.runs:
        if run.state == "unscored" and run.record and run.record.reason.strip():
            reasons["unscored"][run.record.reason.strip().splitlines()[0][:160]] += 1
    for plan in filter(None, collected.plans.values()):
        reasons["left_out"].update(
            f"{cell.model} on {cell.task}: {cell.left_out}" for cell in plan.cells if cell.left_out
        )
    for state, sentence in _NOT_COUNTED.items():
        if states[state]:
            why = listed((reason.rstrip(".") for reason, _ in reasons[state].most_common()), 1)
            yield sentence.format(runs=counted(states[state], "run"), why=why and f" ({why})")


def _uneven_tasks(collected: Collected) -> Iterator[str]:
    tasks: dict[str, set[str]] = defaultdict(set)
    for run in collected.runs:
        if run.state == "scored" and not run.subject.control:
            tasks[run.subject.label].add(run.task)
    if len({frozenset(names) for names in tasks.values()}) > 1:
        shared, every = set.intersection(*tasks.values()), set.union(*tasks.values())
        yield (
            f"The models ran different tasks ({len(shared)} of {len(every)} are common to all), "
            "so their rates cannot be set side by side. Each paired comparison uses only the "
            "tasks that its two sides share."
        )
