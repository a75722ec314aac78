"""The public functions. Each does what its command does, prints nothing, and gives plain data."""

import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal

import msgspec

from contract_scoring import comparison
from contract_scoring.contract import load_contract
from driftbench.checking import live
from driftbench.checking.rendering import as_json
from driftbench.errors import DriftBenchError, expected_errors
from driftbench.outcome import write_page
from harness.check.checking import check_repository
from harness.config import Config, load_config
from harness.matrix.matrix import Matrix
from harness.matrix.plan import SUITE
from harness.scheduling.events import Event, Finished, Notice
from harness.scheduling.scheduler import Options
from harness.steps.opening import SandboxOptions
from journal.records import ContractRecord
from journal.standing import read_sorted_runs

Where = str | PathLike[str]
Json = dict[str, Any]
Sandbox = Literal["docker", "local"]

_log = logging.getLogger("driftbench")


@dataclass(frozen=True)
class Results:
    """A matrix as a call left it. It is whole when the three counts are zero."""

    folder: Path
    report: Json
    remaining: int
    unscored: int
    stale: int


@contextmanager
def _public_errors() -> Iterator[None]:
    try:
        yield
    except expected_errors() as error:
        raise DriftBenchError(str(error)) from error


def _plain(value: object) -> Any:
    return json.loads(msgspec.json.encode(value))


def _path(where: Where | None) -> Path | None:
    return None if where is None else Path(where)


def _listed(names: str | Sequence[str] | None) -> Sequence[str] | None:
    return [name.strip() for name in names.split(",")] if isinstance(names, str) else names


def _sandbox_options(
    sandbox: Sandbox | None, jobs: int | None, cache: bool = True
) -> SandboxOptions:
    if sandbox not in (None, "docker", "local"):
        raise DriftBenchError(f'sandbox should be "docker" or "local", not {sandbox!r}.')
    if jobs is not None and jobs < 1:
        raise DriftBenchError(f"jobs should be 1 or more, not {jobs}.")
    return SandboxOptions(sandbox, jobs, cache=cache)


def _listen(event: Event) -> None:
    if isinstance(event, Finished):
        _log.info("%s: %s", event.title, event.outcome)
    elif isinstance(event, Notice):
        _log.info("%s", event.text)


def _results(matrix: Matrix, options: Options) -> Results:
    outcome = matrix.run(options, _listen)
    report = _plain(write_page(matrix.out).figures)
    if outcome.interrupted:
        raise KeyboardInterrupt
    for park in outcome.parked.values():
        if park.misconfigured:
            raise DriftBenchError(park.reason)
    remaining = sum(outcome.remaining.values())
    return Results(matrix.out, report, remaining, outcome.unscored, outcome.stale)


def run(
    *,
    models: str | Sequence[str] | None = None,
    tasks: str | Sequence[str] | None = None,
    sets: str | Sequence[str] | None = None,
    conditions: str | Sequence[str] | None = None,
    scaffold: str | None = None,
    seeds: int | range | None = None,
    out: Where | None = None,
    config: Where | None = None,
    task_dir: Where | None = None,
    with_shipped: bool = False,
    sandbox: Sandbox | None = None,
    jobs: int | None = None,
    wait: bool = False,
    redo_stale: bool = False,
    cache: bool = True,
) -> Results:
    """Run or resume a matrix. Unlike the command, it reads a config file only if given one."""
    chosen = range(seeds) if isinstance(seeds, int) else seeds
    if chosen is not None and min(chosen, default=-1) < 0:
        raise DriftBenchError(f"seeds should be 1 or more, or a range from 0 up, not {seeds}.")
    with _public_errors():
        settings = Config() if config is None else load_config(Path(config))
        matrix = Matrix.from_config(
            settings,
            _sandbox_options(sandbox, jobs, cache),
            models=_listed(models),
            tasks=_listed(tasks),
            sets=_listed(sets),
            conditions=_listed(conditions),
            scaffold=scaffold,
            seeds=chosen,
            out=_path(out),
            task_dir=_path(task_dir),
            with_shipped=with_shipped,
        )
        return _results(matrix, settings.options(wait, redo_stale, None, None))


def score(
    predictions: Where,
    *,
    out: Where = "results",
    condition: str = "editable",
    task_dir: Where | None = None,
    with_shipped: bool = False,
    sandbox: Sandbox | None = None,
    jobs: int | None = None,
    cache: bool = True,
) -> Results:
    """Score a file of patches in SWE-bench's predictions format."""
    with _public_errors():
        sandbox_options = _sandbox_options(sandbox, jobs, cache)
        matrix = Matrix.from_predictions(
            Path(predictions), condition, Path(out), _path(task_dir), sandbox_options, with_shipped
        )
        return _results(matrix, Options())


def check(
    repository: Where = ".",
    *,
    base: str | None = None,
    trust_config: bool = False,
    sandbox: Sandbox | None = None,
) -> Json:
    """Score a repository's change against the contract at its base."""
    with _public_errors():
        result = check_repository(
            Path(repository),
            base,
            sandbox=_sandbox_options(sandbox, None).sandbox,
            trust_config=trust_config,
            announce=_log.info,
        )
        return dict(json.loads(as_json(result)))


def check_url(
    url: str,
    spec: Where,
    *,
    examples: Where | None = None,
    auth: Mapping[str, str] | None = None,
    roles: Mapping[str, Mapping[str, str]] | None = None,
    scenarios: Where | None = None,
    config: Where | None = None,
    allow_remote: bool = False,
) -> Json:
    """Score a running service. This creates, changes and deletes its data."""
    with _public_errors():
        result = live.check_url(
            url,
            fspath(spec),
            examples=_path(examples),
            auth=auth,
            roles=roles,
            scenarios=_path(scenarios),
            config=_path(config),
            allow_remote=allow_remote,
            announce=_log.info,
        )
        return dict(json.loads(as_json(result)))


def compare(base: Where, revision: Where, *, refs: Mapping[str, Where] | None = None) -> Json:
    """Compare two contracts by meaning. `refs` maps remote references to local folders."""
    with _public_errors():
        contracts = (load_contract(Path(one), refs) for one in (base, revision))
        changes = comparison.compare(*contracts)
    return {"verdict": comparison.worst_effect(changes), "changes": _plain(changes)}


def read_journal(folder: Where, *, everything: bool = False) -> list[Json]:
    """The latest record of each contract run that counts, or with `everything` of every run."""
    with _public_errors():
        standing = read_sorted_runs(Path(folder), ContractRecord, SUITE)
    for warning in standing.warnings:
        _log.warning("%s", warning)
    names = ("scored", "unscored", "stale", "outdated") if everything else ("scored",)
    return [_plain(one) | {"standing": name} for name in names for one in getattr(standing, name)]
