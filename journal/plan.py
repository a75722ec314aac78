"""`plan.json`: what a folder is meant to hold, so that a reader can tell pending from stale."""

from pathlib import Path

from msgspec import Struct

from journal.disk import as_json, read_json, write_whole
from journal.reader import refuse_newer
from journal.records import FORMAT

PLAN = "plan.json"
_REMEDY = "delete it, and the next `run` writes it again"


class PlannedTask(Struct, frozen=True, kw_only=True):
    task_hashes: dict[str, str]  # by condition
    scoring_hash: str
    service: str = ""
    language: str = ""
    kind: str = ""
    set: str = "core"


class PlannedAgent(Struct, frozen=True, kw_only=True):
    command: str  # less whatever looks like a key
    version: str = ""
    model: str | None = None  # None where its calls are not metered
    concurrency: int = 1


class PlannedModel(Struct, frozen=True, kw_only=True):
    model: str  # PROVIDER:NAME; the key of `Plan.models` is its label
    solver: str = "fixed"
    scaffold: str = ""
    control: bool = False
    settings: dict[str, object] = {}  # those that decide an attempt
    requests_per_day: int | None = None
    context_size: int | None = None  # 0 if unset; None if it was never recorded
    agent: PlannedAgent | None = None


class Cell(Struct, frozen=True, kw_only=True):
    """The runs of one task, model and condition."""

    task: str
    model: str
    condition: str
    seeds: tuple[int, ...]
    attempt_hash: str
    prompt_tokens: int = 0  # an estimate for the first call
    left_out: str = ""  # why these runs are not made
    seed_hashes: dict[int, str] = {}  # in place of `attempt_hash`, where a seed replays a patch

    def hash_of(self, seed: int) -> str:
        return self.seed_hashes.get(seed, self.attempt_hash)


class Parked(Struct, frozen=True):
    reason: str
    resume_at: str | None = None  # UTC, ISO 8601


class Plan(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    suite: str
    versions: dict[str, str] = {}  # corpus, driftbench, scaffold, scorer, specmatic
    sandbox: str = ""
    tasks: dict[str, PlannedTask] = {}
    models: dict[str, PlannedModel] = {}
    cells: tuple[Cell, ...] = ()
    parked: dict[str, Parked] = {}
    task_dir: str | None = None  # a private corpus; a path on the machine that ran it
    with_shipped: bool = False  # that corpus added to the shipped one


class _Version(Struct):
    format: int = FORMAT


def read_plan(folder: Path) -> Plan | None:
    path = folder / PLAN
    if version := read_json(path, _Version, _REMEDY):
        refuse_newer(str(path), version.format)
    return read_json(path, Plan, _REMEDY)


def write_plan(folder: Path, plan: Plan) -> None:
    write_whole(folder / PLAN, as_json(plan))
