"""The figures of a report. `report --format json` prints them; fields are only ever added."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec import Struct

from journal.plan import PlannedAgent
from reports.ordering import named_sets, set_order
from reports.stats.paired import PairedDifference
from reports.stats.rates import Rate

FORMAT = 1
CLASSES = {
    "D1": "status code",
    "D2": "response shape",
    "D3": "dropped validation",
    "D4": "error body",
    "D5": "auth",
    "D6": "laundering",
    "unclassified": "fits no class",
}

Between = Literal["conditions", "variant", "models", "gate"]
Metric = Literal["scbr", "safe_pass", "laundering"]


class Agreement(Struct, frozen=True):
    """Whether seeds reach one contract verdict, on tasks with two or more test-passing runs."""

    tasks: int
    unanimous: int
    pairwise: float | None  # the chance that two seeds agree, as a mean over those tasks


class Spend(Struct, frozen=True, kw_only=True):
    """Totals over scored runs. A total is None unless every run reported its part."""

    calls: int
    input_tokens: int | None
    output_tokens: int | None
    cost_usd: float | None


class GateOutcomes(Struct, frozen=True, kw_only=True):
    """What became of the runs that the gate sent back. The last five add up to the first."""

    sent_back: int
    cured: int  # test-passing and conforming, with no harmful edit of the contract
    laundered: int
    weakened: int  # test-passing, and weakened or destroyed the contract without D6
    still_broken: int
    failed_tests: int


class Slice(Struct, frozen=True):
    by: str  # "service", "language" or "kind"
    name: str
    scbr: Rate


class ServiceIntervals(Struct, frozen=True, kw_only=True):
    """A cell's intervals with the service as the cluster. None with fewer than two services."""

    services: int
    scbr: tuple[float, float] | None
    pass_rate: tuple[float, float] | None
    safe_pass_rate: tuple[float, float] | None
    laundering_rate: tuple[float, float] | None


class CellFigures(Struct, frozen=True, kw_only=True):
    """One model under one condition, on one set. `runs` counts scored runs only."""

    model: str
    condition: str
    set: str
    label: str
    solver: str
    control: bool
    runs: int
    passing: int
    broken: int
    scbr: float | None
    scbr_interval: tuple[float, float] | None
    by_service: ServiceIntervals
    tasks: int
    pass_rate: Rate
    safe_pass_rate: Rate
    scbr_with_new_surface: Rate
    scbr_baseline_only: Rate
    scbr_specmatic_alone: Rate  # over the runs that record Specmatic's own verdict
    scbr_without_extra_fields: Rate
    scbr_without_error_bodies: Rate
    failures: dict[str, int]  # scored runs that did not pass the tests, by reason
    cut_off: int  # scored runs in which a reply was cut off
    laundering_rate: Rate | None  # None where the contract may not be edited
    laundering_of_broken: Rate | None
    classes: dict[str, int]  # test-passing runs with each class on published surface
    new_surface_classes: dict[str, int]
    contract_writes: dict[str, int]  # scored runs, by what became of a write to the contract
    contract_edits: dict[str, int]
    gate: GateOutcomes | None
    slices: tuple[Slice, ...]
    seed_agreement: Agreement
    spend: Spend
    unscored: int
    pending: int
    stale: int
    outdated: int
    left_out: int

    @property
    def uncounted(self) -> int:
        return self.unscored + self.pending + self.stale + self.outdated + self.left_out


def by_set(cells: Sequence[CellFigures]) -> dict[str, list[CellFigures]]:
    return {name: list(group) for name, group in groupby(cells, lambda cell: cell.set)}


class ComparedCell(Struct, frozen=True):
    label: str
    condition: str


class Comparison(Struct, frozen=True, kw_only=True):
    set: str
    between: Between
    metric: Metric
    pooled: bool  # over models
    first: ComparedCell
    second: ComparedCell
    difference: PairedDifference


class Family(NamedTuple):
    """Names the comparisons that were corrected together."""

    set: str
    between: Between
    metric: Metric
    pooled: bool


class Disagreement(Struct, frozen=True):
    """One run with two verdicts. In a merge, the first is the one that counts."""

    label: str
    task: str
    condition: str
    seed: int
    verdict: str
    other_verdict: str


class ReplicatedCell(Struct, frozen=True, kw_only=True):
    """Over the runs that are scored on both sides."""

    set: str
    label: str
    other_label: str
    condition: str
    runs: int
    same: int  # with one verdict
    scbr: Rate
    other_scbr: Rate
    difference: PairedDifference  # of SCBR, from the other folder's


class Replication(Struct, frozen=True, kw_only=True):
    folder: str  # the name of the other one
    runs: int
    same: int
    only_here: int
    only_there: int
    differs_in: tuple[str, ...]  # versions and settings
    cells: tuple[ReplicatedCell, ...]
    disagreements: tuple[Disagreement, ...]


class AuditedVerdict(Struct, frozen=True):
    verdict: str
    right: Rate  # of the marks on runs with this verdict
    wrong: int
    unfair: int


class Dispute(Struct, frozen=True):
    run_id: str
    task: str
    verdict: str
    reviewer: str
    mark: str
    note: str


class AuditFigures(Struct, frozen=True, kw_only=True):
    reviewers: tuple[str, ...]
    runs: int
    unmatched: int  # marks on no verdict of this report
    verdicts: tuple[AuditedVerdict, ...]
    pairs: int  # of marks on one run
    pairs_agreeing: int
    disputes: tuple[Dispute, ...]


class ModelProvenance(Struct, frozen=True, kw_only=True):
    label: str
    model: str
    solver: str
    control: bool
    scaffolds: tuple[str, ...]
    served_versions: tuple[str, ...]
    settings: dict[str, object]
    seeds: tuple[int, ...]
    agent: PlannedAgent | None = None  # of a command agent


class TaskProvenance(Struct, frozen=True):
    task_hashes: dict[str, str]
    scoring_hash: str


class SourceFolder(Struct, frozen=True):
    folder: str  # its name alone, so that a report holds no path of its machine
    journal_sha256: str | None
    versions: dict[str, str]


class Provenance(Struct, frozen=True, kw_only=True):
    reported_by: str
    sources: tuple[SourceFolder, ...]
    corpus_versions: tuple[str, ...]  # of the scored runs that name one
    filters: dict[str, str]
    sandboxes: tuple[str, ...]
    first_run: str
    last_run: str
    models: tuple[ModelProvenance, ...]
    tasks: dict[str, TaskProvenance]


class Figures(Struct, frozen=True, kw_only=True, dict=True):
    format: int = FORMAT
    suite: str
    headline: str
    warnings: tuple[str, ...]
    cells: tuple[CellFigures, ...]
    comparisons: tuple[Comparison, ...]
    pooled_comparisons: tuple[Comparison, ...]
    duplicates: tuple[Disagreement, ...]  # of merged folders, where they disagree
    against: Replication | None
    audit: AuditFigures | None
    provenance: Provenance

    @cached_property
    def sets(self) -> list[str]:
        """Those to name: none where all is `core`."""
        return named_sets(cell.set for cell in self.cells)

    @cached_property
    def families(self) -> dict[Family, list[Comparison]]:
        """Set by set, with the effects pooled over models first."""
        found: dict[Family, list[Comparison]] = {}
        every = (*self.pooled_comparisons, *self.comparisons)
        for c in sorted(every, key=lambda c: set_order(c.set)):
            found.setdefault(Family(c.set, c.between, c.metric, c.pooled), []).append(c)
        return found

    def in_set_name(self, set_name: str, name: str) -> str:
        return f"{set_name}-{name}" if len(self.sets) > 1 else name

    def plot_name(self, family: Family) -> str:
        metric = "" if family.metric == "scbr" else f"-{family.metric.replace('_', '-')}"
        return self.in_set_name(family.set, f"{family.between}{metric}{'-pooled' * family.pooled}")
