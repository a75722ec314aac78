"""`make bench`: DriftBench against the obvious pipeline, and against that without Specmatic."""

import argparse
import json
import os
import platform
import threading
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

import psutil

from benchmarks.pipelines import (
    JOBS,
    Pipeline,
    Script,
    TimedExecutor,
    TimedPatch,
    driftbench,
    samples,
)
from harness.corpus.authoring import new_task
from harness.corpus.loading import load_tasks
from harness.corpus.task import Task
from harness.sandbox.docker_sandbox import DockerSandbox
from harness.steps.runner import StepRunner

RESULTS = Path(__file__).with_name("results")
# In each language, the first by name whose examples stock Specmatic can load.
SERVICES = "bookstore,rentals,flags,payroll"
RATIOS = {  # whose time is divided by whose
    "speedup": ("baseline", "driftbench"),
    "over_floor": ("driftbench", "floor"),
    "scaffold_over_floor": ("with scaffold", "floor"),
}
_SETTLE_SECONDS = 1.5  # for containers that are removed, or made ahead, in the background


def _memory_in_use() -> int:
    memory = psutil.virtual_memory()
    return int(memory.total - memory.available)


@dataclass
class Tally:
    """What one pipeline did on one service."""

    runs: int = 0
    seconds: float = 0.0
    peak: int = 0
    found: int = 0
    false_alarms: int = 0
    phases: Counter[str] = field(default_factory=Counter)

    def measure(self, pipeline: Pipeline, batch: Sequence[TimedPatch], resident: int) -> None:
        """`resident` is the memory that the pipeline keeps between batches."""
        time.sleep(_SETTLE_SECONDS)
        before, over = _memory_in_use() - resident, threading.Event()

        def watch() -> None:
            while not over.wait(0.1):
                self.peak = max(self.peak, _memory_in_use() - before)

        threading.Thread(target=watch, daemon=True).start()
        began = time.perf_counter()
        flagged = [one for one, flag in zip(batch, pipeline(batch), strict=True) if flag]
        self.seconds += time.perf_counter() - began
        over.set()
        self.runs += len(batch)
        self.found += sum(one.drifts for one in flagged)
        self.false_alarms += sum(not one.drifts for one in flagged)

    @property
    def each(self) -> float:
        """Seconds a run, with `JOBS` at once."""
        return JOBS * self.seconds / self.runs

    def as_json(self) -> dict[str, object]:
        phases = {phase: round(total / self.runs, 2) for phase, total in self.phases.items()}
        return {
            "runs_per_minute": round(60 * self.runs / self.seconds, 2),
            "peak_mb": self.peak >> 20,
            "seconds": {"all": round(self.each, 2), **phases},
            "faults": self.runs // 2,
            "faults_found": self.found,
            "false_alarms": self.false_alarms,
        }

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.runs + other.runs,
            self.seconds + other.seconds,
            max(self.peak, other.peak),
            self.found + other.found,
            self.false_alarms + other.false_alarms,
            self.phases + other.phases,
        )


def _template() -> Sequence[Task]:
    with TemporaryDirectory() as corpus:
        task_id, _ = new_task(Path(corpus), "notes")
        return load_tasks(Path(corpus), [task_id])


class Race:
    """One sandbox for every service, as a matrix has."""

    def __init__(self, sandbox: DockerSandbox, rounds: int, *, baseline: bool) -> None:
        self._rounds, self._idle = rounds, _memory_in_use()
        self._executor = TimedExecutor(sandbox)
        steps = StepRunner(self._executor, cache=None)
        self._stock = Script(sandbox, check_contract=True) if baseline else None
        self._pipelines: dict[str, Pipeline] = {
            "floor": Script(sandbox, check_contract=False),
            "driftbench": driftbench(steps, scaffold=False),
            "with scaffold": driftbench(steps, scaffold=True),
        }

    def on(self, tasks: Sequence[Task]) -> dict[str, Tally]:
        """The pipelines take turns, in an order that is reversed each round."""
        began = time.perf_counter()
        self._pipelines["driftbench"](samples(tasks, "warm-up"))
        print(f"  The first batch, which is not counted, took {time.perf_counter() - began:.0f} s.")
        resident = _memory_in_use() - self._idle
        tallies = {name: Tally() for name in self._pipelines}
        for number in range(self._rounds):
            for name, pipeline in list(self._pipelines.items())[:: -1 if number % 2 else 1]:
                self._executor.seconds.clear()
                batch = samples(tasks, f"{name} {number}")
                tallies[name].measure(pipeline, batch, resident * (name != "floor"))
                tallies[name].phases.update(self._executor.seconds)
            if self._stock and number == 0:  # once, as it takes longer than the rest together
                tallies = {"baseline": Tally(), **tallies}
                tallies["baseline"].measure(self._stock, samples(tasks, "baseline"), 0)
        return tallies


def ratios(tallies: Mapping[str, Tally]) -> dict[str, float]:
    return {
        name: tallies[over].each / tallies[under].each
        for name, (over, under) in RATIOS.items()
        if over in tallies
    }


def _rounded(figures: Mapping[str, float]) -> dict[str, float | None]:
    return {name: round(figures[name], 2) if name in figures else None for name in RATIOS}


def _show(tallies: Mapping[str, Tally]) -> None:
    print(f"  {'':14}{'found':>9}{'false':>6}{'peak MB':>9}  seconds a run, with {JOBS} at once")
    for name, one in tallies.items():
        found = f"{one.found} of {one.runs // 2}" * (name != "floor")
        false = str(one.false_alarms) * (name != "floor")
        phases = "".join(f", {phase} {total / one.runs:.2f}" for phase, total in one.phases.items())
        print(f"  {name:14}{found:>9}{false:>6}{one.peak >> 20:9}  {one.each:.2f}{phases}")
    print("  " + _in_words(ratios(tallies)), flush=True)


def _in_words(figures: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {value:.2f}" for name, value in figures.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2, help="batches of six patches for each")
    parser.add_argument("--no-baseline", action="store_true", help="leave out the slow one")
    parser.add_argument("--services", default=SERVICES, help="comma-separated")
    parser.add_argument("--small", action="store_true", help="use the template service alone")
    arguments = parser.parse_args()
    load, results = os.getloadavg()[0], {}
    corpus = (load_tasks(None, [name]) for name in arguments.services.split(","))
    services = [_template()] if arguments.small else list(corpus)
    with closing(DockerSandbox(JOBS, print)) as sandbox:
        for tasks in services:
            sandbox.prepare(tasks[0].environment)
        race = Race(sandbox, arguments.rounds, baseline=not arguments.no_baseline)
        for tasks in services:
            service = tasks[0].service
            print(f"{service.name} ({service.runtime.language})", flush=True)
            results[service.name] = race.on(tasks)
            _show(results[service.name])
    each = [ratios(tallies) for tallies in results.values()]
    means = {name: geometric_mean(one[name] for one in each) for name in each[0]}
    names = next(iter(results.values()))
    totals = {name: sum((one[name] for one in results.values()), Tally()) for name in names}
    result = {
        **_rounded(means),
        "speedup_is_lower_bound": False,  # the first release wrote it, so scripts may read it
        "service": ",".join(results),
        "pipelines": {name: total.as_json() for name, total in totals.items()},
        "services": {
            service: {
                **_rounded(ratios(tallies)),
                "pipelines": {name: one.as_json() for name, one in tallies.items()},
            }
            for service, tallies in results.items()
        },
        "machine": {"cores": os.cpu_count(), "system": platform.platform(), "load_before": load},
    }
    RESULTS.mkdir(exist_ok=True)
    (RESULTS / "latest.json").write_text(json.dumps(result, indent=2) + "\n")
    print(f"Geometric means: {_in_words(means)}")


if __name__ == "__main__":
    main()
