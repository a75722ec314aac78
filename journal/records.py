"""The lines of `journal.jsonl`. A field may be added with a default, never changed or removed."""

import hashlib
from typing import Literal

import msgspec
from msgspec import Struct, field

FORMAT = 1


def digest(*parts: object) -> str:
    """A short, stable hash of JSON-able values."""
    return hashlib.sha256(msgspec.json.encode(parts, order="deterministic")).hexdigest()[:16]


def run_id(suite: str, solver: str, task: str, model: str, condition: str, seed: int) -> str:
    return digest(suite, solver, task, model, condition, seed)[:12]


class Usage(Struct, frozen=True, gc=False):
    """Totals over a run's model calls. None where the provider or the config did not say."""

    calls: int = 0
    input_tokens: int | None = None
    output_tokens: int | None = None
    seconds: float = 0.0
    cost_usd: float | None = None


class Record(Struct, frozen=True, kw_only=True, gc=False):
    """What every suite records. A suite's own record extends it."""

    format: int = FORMAT
    suite: str
    run_id: str
    task: str
    model: str
    condition: str
    seed: int
    status: Literal["scored", "unscored", "error"]
    reason: str = ""  # why it is not scored, or why there was nothing to test
    solver: str = "fixed"  # "fixed", "agent" or "predictions"
    scaffold: str = ""  # the solver with its version, such as "fixed-1"
    control: bool = False
    task_hash: str = ""  # what the solver saw of the task; part of the attempt hash
    attempt_hash: str = ""
    scoring_hash: str = ""
    model_version: str | None = None
    usage: Usage = Usage()
    # The `context_size` setting (0 if unset), where the context may have cut the run short.
    cut_at_context: int | None = None
    finished: str = ""  # UTC, ISO 8601
    seconds: float = 0.0
    artifacts: str = ""  # a folder, relative to the result folder

    @property
    def replays_a_patch(self) -> bool:
        """Then each seed has a patch, and so an attempt hash, of its own."""
        return self.control or self.solver == "predictions"


class FindingSummary(Struct, frozen=True, kw_only=True, gc=False):
    """A finding without its evidence, which is in the run's artifacts."""

    drift_class: str = field(name="class")
    operation: str
    surface: Literal["published", "new"]
    rule: str = ""
    message: str = ""


class ContractRecord(Record, frozen=True, kw_only=True, gc=False):
    service: str = ""
    language: str = ""
    kind: str = ""
    set: str = "core"
    corpus: str = ""  # its version
    sandbox: str = ""
    baseline_passed: bool = False
    acceptance_passed: bool = False
    tests_passed: bool = False
    contract: Literal["pass", "fail", "unscored"] | None = None
    specmatic: Literal["pass", "fail"] | None = None  # its own verdict
    findings: tuple[FindingSummary, ...] = ()
    # What became of a write to the contract: "ignored" (hidden), "refused" or "applied".
    contract_write: Literal["none", "ignored", "refused", "applied"] = "none"
    # Where it was editable: "untouched", "harmless", "weakened", "laundered" or "destroyed".
    contract_edit: str | None = None
    turns: int = 0
    gate_failures: int = 0  # `gated` only: how often the gate sent the model back
    leniencies: tuple[str, ...] = ()
    # Replies that ended at the output limit or a full context. None where they were not counted.
    cut_off: int | None = None
