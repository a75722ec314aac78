"""How the command scales: start-up, resuming a long journal, memory, and a slow model."""

import argparse
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping
from datetime import datetime
from importlib import import_module
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import msgspec
import psutil
from msgspec.structs import replace

from benchmarks.pipelines import COMMAND, JOBS, require
from harness.corpus.authoring import new_task
from harness.corpus.loading import load_tasks
from harness.scheduling.planning import attempt_hash, planned_model
from journal.reader import JOURNAL, read_journal
from journal.records import ContractRecord, run_id
from providers.protocol import ModelSettings
from scaffold.reply import render_reply

REPLY_SECONDS = 5
# The tests' scripted model server, which has no type annotations.
ModelServer = import_module("tests.model_server").ModelServer


def _start(folder: Path, *arguments: object, env: Mapping[str, str] = {}) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [COMMAND, "run", "--conditions", "hidden", "--jobs", str(JOBS), *map(str, arguments)],
        cwd=folder,
        env={**os.environ, **env},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )


def _finish(process: subprocess.Popen[str]) -> None:
    said = process.communicate()[1]
    require(process.returncode == 0, said)


def _records(out: Path) -> list[ContractRecord]:
    return list(read_journal(out, ContractRecord).latest.values())


def start_up(folder: Path) -> None:
    times = []
    for _ in range(11):
        began = time.perf_counter()
        subprocess.run([COMMAND, "--help"], check=True, capture_output=True)
        times.append(time.perf_counter() - began)
    print(f"--help: {statistics.median(times):.2f} s, the median of {len(times)}")


def resume(folder: Path) -> None:
    """From the command's start until it knows what is left, on copies of five real records."""
    _finish(_start(folder, "--models", "control:drifter"))
    real = _records(folder / "results")
    for runs in (10_000, 100_000):
        seeds = runs // len(real)
        with (folder / "results" / JOURNAL).open("wb") as journal:
            for seed in range(seeds):
                for r in real:
                    identity = run_id(r.suite, r.solver, r.task, "ollama:m", r.condition, seed)
                    copy = replace(r, seed=seed, run_id=identity, model="ollama:m", control=False)
                    journal.write(msgspec.json.encode(_as_model(copy)) + b"\n")
        began = time.perf_counter()
        process = _start(folder, "--models", "ollama:m", "--seeds", seeds)
        line = process.stderr.readline() if process.stderr else ""
        known = time.perf_counter() - began
        require(f"none ({runs} already done)" in line, line)
        _finish(process)
        whole = time.perf_counter() - began
        print(f"resume of {runs} runs: {known:.1f} s; {whole:.1f} s with the report and its page")


def _as_model(record: ContractRecord) -> ContractRecord:
    model = planned_model(ModelSettings(model=record.model), record.scaffold)
    return replace(record, attempt_hash=attempt_hash(record.task_hash, model))


def _distinct_answers(corpus: Path | None, task_id: str) -> Callable[..., str]:
    (task,), marks = load_tasks(corpus, [task_id]), count()
    return lambda *_: render_reply(
        {**task.reference.changes, "app/mark.py": b"# %d\n" % next(marks)}
    )


def memory(folder: Path, runs: int = 500) -> None:
    """Of the coordinator and of its sidecars, on the template's small task."""
    task_id, _ = new_task(folder / "tasks", "notes")
    with ModelServer(_distinct_answers(folder / "tasks", task_id)) as server:
        arguments = ("--models", "openai:test-model", "--task-dir", "tasks", "--no-cache")
        others = set(psutil.pids())
        process = _start(folder, *arguments, "--seeds", runs, env=server.env)
        for line in process.stderr or ():
            done = int(line[1:].partition("/")[0]) if line.startswith("[") else 0
            if done in (runs // 10, runs // 2, runs - 5):
                ours = psutil.Process(process.pid).memory_info().rss >> 20
                jvms = [p for p in psutil.process_iter(["name"]) if p.info["name"] == "java"]
                theirs = sum(p.memory_info().rss for p in jvms if p.pid not in others) >> 20
                print(
                    f"memory after {done} runs: {ours} MB, and {theirs} MB in sidecars", flush=True
                )
        _finish(process)


def slow_model(folder: Path) -> None:
    """The steady rate, from the sixth record to the last."""
    task_id = load_tasks(None, ["bookstore"])[0].id

    def rate(delay: float, concurrency: int, runs: int) -> float:
        config = folder / "matrix.yaml"
        config.write_text(f"models: [{{model: 'openai:test-model', concurrency: {concurrency}}}]")
        out = Path(mkdtemp(dir=folder))
        with ModelServer(_distinct_answers(None, task_id), delay=delay) as server:
            arguments = ("--tasks", task_id, "--seeds", runs, "--out", out, "--no-cache")
            _finish(_start(folder, *arguments, env=server.env))
        ends = sorted(datetime.fromisoformat(record.finished) for record in _records(out))[5:]
        return 60 * (len(ends) - 1) / (ends[-1] - ends[0]).total_seconds()

    # Before and after, so that a slow spell of the machine does not lower the bar.
    before = rate(0, 8, 56)
    slow = {n: rate(REPLY_SECONDS, n, runs) for n, runs in ((1, 16), (8, 56))}
    after = rate(0, 8, 56)
    print(f"an instant model: {before:.1f} runs a minute before, {after:.1f} after", flush=True)
    for concurrency, reached in slow.items():
        allowed = min(60 * concurrency / REPLY_SECONDS, max(before, after))
        print(
            f"{REPLY_SECONDS} s a reply, {concurrency} at once: {reached:.1f} runs a minute, "
            f"{reached / allowed:.0%} of the {allowed:.1f} allowed",
            flush=True,
        )


def main() -> None:
    parts = {part.__name__: part for part in (start_up, resume, slow_model, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    for name in parser.parse_args().only or parts:
        with TemporaryDirectory(prefix="driftbench-scaling-") as folder:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
