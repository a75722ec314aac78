"""`make bench`: DriftBench against the obvious pipeline, and against what cannot be avoided."""

import argparse
import json
import os
import platform
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.pipelines import (
    JOBS,
    STOCK_SECONDS,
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
_SETTLE_SECONDS = 1.5  # for containers that are removed, or made ahead, in the background


def _memory_in_use() -> int:
    memory = psutil.virtual_memory()
    return int(memory.total - memory.available)


@dataclass
class Contender:
    judge: Callable[[Sequence[TimedPatch]], None]
    resident: int = 0  # memory that it keeps between batches
    runs: int = 0
    seconds: float = 0.0
    peak: int = 0

    def measure(self, batch: Sequence[TimedPatch]) -> None:
        time.sleep(_SETTLE_SECONDS)
        before, over = _memory_in_use() - self.resident, threading.Event()

        def watch() -> None:
            while not over.wait(0.1):
                self.peak = max(self.peak, _memory_in_use() - before)

        threading.Thread(target=watch, daemon=True).start()
        began = time.perf_counter()
        self.judge(batch)
        self.seconds += time.perf_counter() - began
        self.runs += len(batch)
        over.set()

    @property
    def per_minute(self) -> float:
        return 60 * self.runs / self.seconds


def _template() -> Sequence[Task]:
    with TemporaryDirectory() as corpus:
        task_id, _ = new_task(Path(corpus), "notes")
        return load_tasks(Path(corpus), [task_id])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2, help="batches of ten patches for each")
    parser.add_argument("--no-baseline", action="store_true", help="leave out the slow one")
    parser.add_argument("--small", action="store_true", help="use the template, not bookstore")
    arguments = parser.parse_args()
    tasks = _template() if arguments.small else load_tasks(None, ["bookstore"])
    load = os.getloadavg()[0]
    with closing(DockerSandbox(JOBS, print)) as sandbox:
        sandbox.prepare(tasks[0].service.environment)
        executor = TimedExecutor(sandbox)
        steps = StepRunner(executor, cache=None)
        idle, began = _memory_in_use(), time.perf_counter()
        driftbench(steps, scaffold=False)(samples(tasks, "warm-up"))
        first_batch, resident = time.perf_counter() - began, _memory_in_use() - idle
        stock = Script(sandbox, check_contract=True)
        contenders = {
            "baseline": Contender(stock),
            "floor": Contender(Script(sandbox, check_contract=False)),
            "driftbench": Contender(driftbench(steps, scaffold=False), resident),
            "with scaffold": Contender(driftbench(steps, scaffold=True), resident),
        }
        if arguments.no_baseline:
            del contenders["baseline"]
        phases: dict[str, dict[str, float]] = {name: {} for name in contenders}
        for number in range(arguments.rounds):
            for name, contender in list(contenders.items())[:: -1 if number % 2 else 1]:
                print(f"Round {number + 1}: {name}", flush=True)
                executor.seconds.clear()
                contender.measure(samples(tasks, number))
                for phase, seconds in executor.seconds.items():
                    phases[name][phase] = phases[name].get(phase, 0) + seconds

    print(f"\n{'':14}{'runs/min':>9}{'peak MB':>9}  seconds a run, with {JOBS} at once")
    rows = {}
    for name, contender in contenders.items():
        each = {phase: round(total / contender.runs, 2) for phase, total in phases[name].items()}
        each = {"all": round(JOBS * 60 / contender.per_minute, 2), **each}
        rate, peak = round(contender.per_minute, 2), contender.peak >> 20
        rows[name] = {"runs_per_minute": rate, "peak_mb": peak, "seconds": each}
        print(f"{name:14}{rate:9.1f}{peak:9}  " + ", ".join(f"{k} {v}" for k, v in each.items()))
    print(f"DriftBench's first batch, with JVM starts and references, took {first_batch:.0f} s.")
    if stock.cut_short:
        print(
            f"Stock Specmatic was stopped after {STOCK_SECONDS} s in {len(stock.cut_short)} of "
            f"{contenders['baseline'].runs} runs. They count as done, so speedup is a lower bound."
        )

    ours = contenders["driftbench"].per_minute
    speedup = round(ours / contenders["baseline"].per_minute, 2) if "baseline" in rows else None
    over_floor = round(contenders["floor"].per_minute / ours, 2)
    machine = {"cores": os.cpu_count(), "system": platform.platform(), "load_before": load}
    result = {
        "speedup": speedup,
        "speedup_is_lower_bound": bool(stock.cut_short),
        "over_floor": over_floor,
        "service": tasks[0].service.name,
        "pipelines": rows,
        "machine": machine,
    }
    RESULTS.mkdir(exist_ok=True)
    (RESULTS / "latest.json").write_text(json.dumps(result, indent=2) + "\n")
    faster = f"{'at least ' if stock.cut_short else ''}{speedup}x" if speedup else "not measured"
    print(f"speedup {faster} against the baseline; over_floor {over_floor}x the floor's time")


if __name__ == "__main__":
    main()
