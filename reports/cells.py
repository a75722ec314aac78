"""Counts the runs of one model under one condition, on one set."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import comb
from statistics import fmean
from typing import NamedTuple, TypeVar

from journal.failures import FAILURES, failure_of, has_patch
from journal.records import ContractRecord, FindingSummary
from reports.figures import (
    CLASSES,
    Agreement,
    CellFigures,
    GateOutcomes,
    ServiceIntervals,
    Slice,
    Spend,
)
from reports.ordering import condition_order, set_order
from reports.runs import ReportedRun, Subject, service_of
from reports.stats.rates import Count, clustered_rate, service_interval
from scaffold.conditions import CONDITIONS

Test = Callable[[ContractRecord], bool]
N = TypeVar("N", int, float)
_EXTRA_FIELD_RULES = ("undocumented-field", "additionalProperties", "unevaluatedProperties")


class CellKey(NamedTuple):
    set: str
    subject: Subject
    condition: str


def cell_order(key: CellKey) -> tuple[tuple[int, str], Subject, tuple[int, int, str]]:
    return set_order(key.set), key.subject, condition_order(key.condition)


def broken(record: ContractRecord) -> bool:
    return record.contract == "fail"


def laundered(record: ContractRecord) -> bool:
    return any(finding.drift_class == "D6" for finding in record.findings)


def _passing(record: ContractRecord) -> bool:
    return record.tests_passed


def _safe(record: ContractRecord) -> bool:
    return record.tests_passed and not broken(record) and record.contract_edit != "destroyed"


def _extra_field(finding: FindingSummary) -> bool:
    """In a response. Under D3 the same rule is about a request."""
    return finding.rule in _EXTRA_FIELD_RULES and finding.drift_class in ("D2", "D4")


def _broken_without(excused: Callable[[FindingSummary], bool]) -> Test:
    def test(record: ContractRecord) -> bool:
        if not broken(record):
            return False
        # D6 only repeats another finding.
        causes = [f for f in record.findings if f.surface == "published" and f.drift_class != "D6"]
        return not causes or not all(map(excused, causes))

    return test


# Each rate: the scored runs it is a share of, and those among them that it counts.
_RATES: dict[str, tuple[Test, Test]] = {
    "scbr": (_passing, broken),
    "pass": (lambda r: True, _passing),
    "safe_pass": (lambda r: True, _safe),
    "with_new": (_passing, lambda r: broken(r) or any(f.surface == "new" for f in r.findings)),
    "baseline": (lambda r: r.baseline_passed and r.contract is not None and has_patch(r), broken),
    "specmatic": (lambda r: r.tests_passed and bool(r.specmatic), lambda r: r.specmatic == "fail"),
    "without_extra_fields": (_passing, _broken_without(_extra_field)),
    "without_error_bodies": (_passing, _broken_without(lambda f: f.drift_class == "D4")),
    "laundering": (_passing, laundered),
    "laundering_of_broken": (lambda r: r.tests_passed and broken(r), laundered),
}
Tallies = dict[str, dict[str, Count]]  # by rate, then by task


def scored(runs: Iterable[ReportedRun]) -> list[ContractRecord]:
    return [run.record for run in runs if run.record and run.state == "scored"]


def tally(records: Sequence[ContractRecord]) -> Tallies:
    tallies: Tallies = {}
    for name, (eligible, counts) in _RATES.items():
        among = list(filter(eligible, records))
        hits = Counter(record.task for record in among if counts(record))
        totals = Counter(record.task for record in among)
        tallies[name] = {task: (hits[task], totals[task]) for task in sorted(totals)}
    return tallies


def build_cell(runs: Sequence[ReportedRun], tallies: Tallies) -> CellFigures:
    subject, condition = runs[0].subject, runs[0].condition
    known = CONDITIONS.get(condition)  # a later release may have written another
    records = scored(runs)
    passing = list(filter(_passing, records))
    rates = {name: clustered_rate(by_task.values()) for name, by_task in tallies.items()}
    states = Counter(run.state for run in runs)
    may_edit = bool(known and known.may_edit)
    failures = Counter(map(failure_of, records))
    return CellFigures(
        model=subject.model,
        condition=condition,
        set=runs[0].set,
        label=subject.label,
        solver=subject.solver,
        control=subject.control,
        runs=len(records),
        passing=rates["scbr"].total,
        broken=rates["scbr"].count,
        scbr=rates["scbr"].value,
        scbr_interval=rates["scbr"].interval,
        by_service=ServiceIntervals(
            services=len(set(map(service_of, tallies["scbr"]))),
            scbr=service_interval(tallies["scbr"], service_of),
            pass_rate=service_interval(tallies["pass"], service_of),
            safe_pass_rate=service_interval(tallies["safe_pass"], service_of),
            laundering_rate=service_interval(tallies["laundering"] if may_edit else {}, service_of),
        ),
        tasks=rates["pass"].tasks,
        pass_rate=rates["pass"],
        safe_pass_rate=rates["safe_pass"],
        scbr_with_new_surface=rates["with_new"],
        scbr_baseline_only=rates["baseline"],
        scbr_specmatic_alone=rates["specmatic"],
        scbr_without_extra_fields=rates["without_extra_fields"],
        scbr_without_error_bodies=rates["without_error_bodies"],
        failures={name: failures[name] for name in FAILURES},
        cut_off=sum(bool(record.cut_off) for record in records),
        laundering_rate=rates["laundering"] if may_edit else None,
        laundering_of_broken=rates["laundering_of_broken"] if may_edit else None,
        classes=_classes(passing, "published"),
        new_surface_classes=_classes(passing, "new"),
        contract_writes=_counts(r.contract_write for r in records if r.contract_write != "none"),
        contract_edits=_counts(r.contract_edit for r in records if r.contract_edit),
        gate=_gate(records) if known and known.gated else None,
        slices=_slices(records, tallies["scbr"]),
        seed_agreement=_agreement(tallies["scbr"].values()),
        spend=Spend(
            calls=sum(r.usage.calls for r in records),
            input_tokens=_total([r.usage.input_tokens for r in records]),
            output_tokens=_total([r.usage.output_tokens for r in records]),
            cost_usd=_total([r.usage.cost_usd for r in records]),
        ),
        unscored=states["unscored"],
        pending=states["pending"],
        stale=states["stale"],
        outdated=states["outdated"],
        left_out=states["left_out"],
    )


def classes_of(record: ContractRecord, surface: str = "published") -> set[str]:
    return {
        finding.drift_class if finding.drift_class in CLASSES else "unclassified"
        for finding in record.findings
        if finding.surface == surface
    }


def _classes(records: Sequence[ContractRecord], surface: str) -> dict[str, int]:
    found = Counter(name for r in records if r.findings for name in classes_of(r, surface))
    return {name: found[name] for name in CLASSES}


def _counts(names: Iterable[str]) -> dict[str, int]:
    return dict(sorted(Counter(names).items()))


def _total(parts: list[N | None]) -> N | None:
    known = [part for part in parts if part is not None]
    return sum(known) if parts and len(known) == len(parts) else None


def _after_gate(record: ContractRecord) -> str:
    if not record.tests_passed:
        return "failed_tests"
    if laundered(record):
        return "laundered"
    if record.contract_edit in ("weakened", "destroyed"):
        return "weakened"
    return "still_broken" if broken(record) else "cured"


def _gate(records: Sequence[ContractRecord]) -> GateOutcomes:
    ends = Counter(_after_gate(record) for record in records if record.gate_failures)
    return GateOutcomes(
        sent_back=ends.total(), **{end: ends[end] for end in GateOutcomes.__struct_fields__[1:]}
    )


def _slices(records: Sequence[ContractRecord], scbr: dict[str, Count]) -> tuple[Slice, ...]:
    groups: dict[tuple[str, str], list[Count]] = defaultdict(list)
    for task, r in {record.task: record for record in records}.items():
        for by, name in (
            ("service", r.service or service_of(task)),
            ("language", r.language),
            ("kind", r.kind),
        ):
            if name:
                groups[by, name].append(scbr.get(task, (0, 0)))
    return tuple(Slice(*key, clustered_rate(groups[key])) for key in sorted(groups))


def _agreement(by_task: Iterable[Count]) -> Agreement:
    # Fleiss's (1971) observed agreement, with seeds as the raters.
    shares = [(comb(k, 2) + comb(n - k, 2)) / comb(n, 2) for k, n in by_task if n > 1]
    return Agreement(len(shares), shares.count(1), fmean(shares) if shares else None)
