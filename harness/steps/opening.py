"""Chooses where steps run, and opens a step runner there."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from harness.errors import InputError
from harness.locations import cache_dir
from harness.sandbox.engine import engine_address, engine_answers
from harness.sandbox.protocol import SandboxKind
from harness.steps.cache import ResultCache, size_limit
from harness.steps.cluster import ClusterExecutor
from harness.steps.executor import Executor, LocalExecutor, open_sandbox
from harness.steps.runner import StepRunner

Announce = Callable[[str], None]


def default_jobs() -> int:
    """One per core, capped since each job keeps a JVM."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 8)


@dataclass(frozen=True)
class SandboxOptions:
    """What the user asked of the sandbox; None leaves the choice to us."""

    sandbox: SandboxKind | None = None
    jobs: int | None = None
    scheduler: str | None = None
    cache: bool = True

    def likely_kind(self) -> SandboxKind:
        return self.sandbox or ("docker" if self.scheduler or engine_answers() else "local")

    def choose_kind(self, announce: Announce, *, trusted: bool) -> SandboxKind:
        """`trusted` means that only the shipped tasks' own patches will run."""
        if self.sandbox == "local":
            announce("Using the local sandbox: patched code runs without isolation.")
            return "local"
        if self.scheduler or engine_answers():
            return "docker"
        if self.sandbox is None and trusted:
            announce(
                f"No Docker engine answers at {engine_address()}, so this uses the local sandbox. "
                "Only the shipped tasks' own patches will run."
            )
            return "local"
        raise InputError(
            f"no Docker engine answers at {engine_address()}; start one or set DOCKER_HOST, or "
            "pass `--sandbox local` to run the code on this machine without isolation."
        )

    @contextmanager
    def open(self, announce: Announce, *, trusted: bool) -> Iterator[StepRunner]:
        kind = self.choose_kind(announce, trusted=trusted)
        cache = ResultCache(cache_dir() / "results", size_limit()) if self.cache else None
        executor: Executor
        if self.scheduler:
            executor = ClusterExecutor(self.scheduler, kind, self.jobs)
        else:
            jobs = self.jobs or default_jobs()
            executor = LocalExecutor(open_sandbox(kind, jobs, announce), jobs)
        with closing(executor):
            yield StepRunner(executor, cache)
