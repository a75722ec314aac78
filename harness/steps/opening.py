"""Chooses the sandbox, and opens a step runner on it."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from harness.errors import InputError
from harness.locations import cache_dir
from harness.sandbox.engine import engine_answers
from harness.sandbox.protocol import Sandbox, SandboxKind
from harness.steps.cache import ResultCache
from harness.steps.executor import LocalExecutor
from harness.steps.runner import StepRunner

Announce = Callable[[str], None]


def default_jobs() -> int:
    """One per core, capped since each job keeps a JVM."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 8)


def choose_sandbox(asked: SandboxKind | None, *, trusted: bool, announce: Announce) -> SandboxKind:
    """`trusted` means that only the shipped tasks' own patches will run."""
    if asked == "local":
        announce("Using the local sandbox: patched code runs on this machine, not isolated.")
        return "local"
    if engine_answers():
        return "docker"
    if asked is None and trusted:
        announce(
            "No Docker engine answers, so this uses the local sandbox. "
            "Only the shipped tasks' own patches will run."
        )
        return "local"
    raise InputError(
        "no Docker engine answers; start one or set DOCKER_HOST, or pass `--sandbox local` "
        "to run the code on this machine without isolation."
    )


def open_sandbox(kind: SandboxKind, jobs: int, announce: Announce) -> Sandbox:
    if kind == "docker":
        from harness.sandbox.docker_sandbox import DockerSandbox

        return DockerSandbox(jobs, announce)
    from harness.sandbox.local_sandbox import LocalSandbox

    return LocalSandbox(jobs, announce)


@contextmanager
def open_steps(
    kind: SandboxKind, jobs: int | None, announce: Announce, *, cache: bool = True
) -> Iterator[StepRunner]:
    jobs = jobs or default_jobs()
    with closing(LocalExecutor(open_sandbox(kind, jobs, announce), jobs)) as executor:
        yield StepRunner(executor, ResultCache(cache_dir() / "results") if cache else None)
