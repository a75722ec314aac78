"""What a reader must know before trusting the figures."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from reports.figures import Provenance
from reports.layout.text import counted, listed
from reports.ordering import named_sets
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
    if provenance.filters:
        given = " ".join(f"--{name} {text}" for name, text in provenance.filters.items())
        yield f"Only some runs are counted: {given}."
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
    solvers = {model.label: model.solver for model in provenance.models}
    if shell := [label for label, solver in solvers.items() if solver == "shell"]:
        yield (
            f"Under the shell scaffold: {', '.join(shell)}. These figures are not those of the "
            "fixed scaffold, and are never pooled with them."
        )
    if outside := [label for label, solver in solvers.items() if solver not in ("fixed", "shell")]:
        yield (
            f"Not the fixed scaffold: {', '.join(outside)}. These figures measure the model "
            "together with its own tools and prompts."
        )
    agents = {m.label: m.agent for m in provenance.models if m.solver == "agent"}
    if unmetered := [label for label, agent in agents.items() if not (agent and agent.model)]:
        yield (
            f"Unmetered: {', '.join(unmetered)}. Their calls, tokens and cost are not known, and "
            "a provider's fault may have been counted as their own."
        )
    if len(provenance.corpus_versions) > 1:
        yield f"The runs were made on corpus versions {listed(provenance.corpus_versions)}."
    yield from _cut_off(collected)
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


def _cut_off(collected: Collected) -> Iterator[str]:
    passed: dict[str, list[bool]] = defaultdict(list)
    for run in collected.runs:
        if run.state == "scored" and run.record and run.record.cut_off:
            passed[run.subject.label].append(run.record.tests_passed)
    for label, runs in sorted(passed.items()):
        yield (
            f"Replies of {label} were cut off in {counted(len(runs), 'scored run')}, of which "
            f"{runs.count(False):,} failed the tests. Its figures may measure the limit and not "
            "the model: raise its `output_limit` or `context_size`, or the server's own cap."
        )


def _uneven_tasks(collected: Collected) -> Iterator[str]:
    sets: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for run in collected.runs:
        if run.state == "scored" and not run.subject.control:
            sets[run.set][run.subject.label].add(run.task)
    for name, tasks in sets.items():
        if len({frozenset(names) for names in tasks.values()}) > 1:
            shared, every = set.intersection(*tasks.values()), set.union(*tasks.values())
            which = f"{name} tasks" if named_sets(sets) else "tasks"
            yield (
                f"The models ran different {which} ({len(shared)} of {len(every)} are common to "
                "all), so their rates cannot be set side by side. Each paired comparison uses "
                "only the tasks that its two sides share."
            )
