"""Scores a service: what it newly breaks, compared with a trusted version if there is one."""

import dataclasses
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import partial
from typing import Literal

from msgspec.structs import replace

from contract_scoring.acceptance import AcceptedChange, contract_break
from contract_scoring.additions import (
    is_documented_addition,
    observe_additions,
    violations_of_additions,
)
from contract_scoring.comparison import additions, compare, unrequested
from contract_scoring.contract import Contract
from contract_scoring.coverage import coverage
from contract_scoring.examples import Example, example_operation
from contract_scoring.findings import (
    ObservedViolation,
    findings,
    laundered,
    on_surface,
    without_echoes,
)
from contract_scoring.fingerprints import Fingerprinter
from contract_scoring.judging.judge import Violation
from contract_scoring.probing.observations import Observation, Observations
from contract_scoring.probing.observing import observe
from contract_scoring.probing.permissions import with_permissions
from contract_scoring.probing.plan import ProbePlan, counterpart, example_probe
from contract_scoring.probing.strictness import with_stricter_limits
from contract_scoring.reference import Reference, reference_of
from contract_scoring.regressions import held_to, is_comparable, lost_operations, regressions
from contract_scoring.reproduction import reproducible
from contract_scoring.target import LoginError, ScoringError, ServiceDown, Target
from contract_scoring.verdict import ContractBreak, ContractEdit, Finding, Score

SCORER_VERSION = "2"  # raise it with any change that can alter a verdict
DEFAULT_ORIGIN = "http://127.0.0.1:8000"
_NEW_AND_UNREACHED = "it is new, and no request to it succeeded"
_LOST = "succeeded at the base, and could not be reached now"


class Unchanged(Enum):
    UNCHANGED = "the contract was not edited"


UNCHANGED = Unchanged.UNCHANGED
Edited = Contract | Unchanged | None  # None where the file was deleted or no longer parses


def record_reference(probe_plan: ProbePlan, target: Target) -> Reference:
    """Raises `ScoringError`."""
    observed = observe(probe_plan, target)
    if observed.locked_out:
        raise ScoringError(observed.locked_out)
    return reference_of(probe_plan.oracle, observed)


def score(
    probe_plan: ProbePlan,
    target: Target,
    reference: Reference | None = None,
    edited: Edited = UNCHANGED,
    *,
    accept: Sequence[AcceptedChange] = (),
    origin: str = DEFAULT_ORIGIN,
) -> Score:
    """The matrix, `tasks validate` and both kinds of `check` all get their verdicts here."""
    options, added = probe_plan.options, None
    if reference and options:
        operations = probe_plan.published.operations
        left_out = {key for key, operation in operations.items() if options.excludes(operation)}
        kept = tuple(key for key in reference.succeeded if key not in left_out)
        reference = replace(reference, succeeded=kept)
    try:
        if reference is None:
            observed = observe(probe_plan, target, lambda probe: probe.kind != "disputed")
        else:
            wanted = partial(is_comparable, reference=reference)
            review = partial(held_to, probe_plan.oracle, reference)
            observed = observe(probe_plan, target, wanted, review)
            is_up = not (observed.down or observed.locked_out or observed.cut_short)
            if options and options.allow_additions and isinstance(edited, Contract) and is_up:
                added = observe_additions(probe_plan, edited, target)
    except ScoringError as error:
        worked = ". It worked at the base" * (reference is not None and type(error) is LoginError)
        return Score(contract="unscored", reason=f"{error}{worked}")
    result = verdict(probe_plan, observed, reference, edited, accept=accept, origin=origin)
    if added and added.exchanges and reference and isinstance(edited, Contract):
        return _with_additions(result, probe_plan, edited, added, reference, accept, origin)
    return result


def _with_additions(
    result: Score,
    probe_plan: ProbePlan,
    edited: Contract,
    added: Observations,
    reference: Reference,
    accept: Sequence[AcceptedChange],
    origin: str,
) -> Score:
    published, fingerprint = probe_plan.published, Fingerprinter(edited)
    found = [
        (one, contract_break(accept, mark.operation, mark.drift_class, mark.location))
        for one in violations_of_additions(published, edited, added, reference)
        for mark in [fingerprint(one.seen, one.violation)]
    ]
    new = findings((one for one, accepted in found if not accepted.reason), origin)
    keys = [op.key for op in edited.operations.values() if not counterpart(published, op)]
    reached = [key for key in keys if key in added.successes]
    missed = [key for key in keys if key not in reached]
    unjudged = set(missed) - {finding.operation for finding in new}
    covered = result.coverage
    is_failed = result.contract == "fail" or bool(new)
    reason = "" if is_failed else result.reason or added.locked_out or str(added.down or "")
    return replace(
        result,
        contract="unscored" if reason else "fail" if is_failed else "pass",
        reason=reason,
        findings=(*result.findings, *(reproducible(one, added.exchanges, origin) for one in new)),
        coverage=replace(
            covered,
            operations=(*covered.operations, *reached),
            missed_operations=(*covered.missed_operations, *missed),
        ),
        unchecked=result.unchecked | dict.fromkeys(sorted(unjudged), _NEW_AND_UNREACHED),
        breaks=tuple(dict.fromkeys((*result.breaks, *(one for _, one in found)))),
        exchanges=(*result.exchanges, *added.exchanges),
        lockouts={**added.lockouts, **result.lockouts},
        hit_limit=result.hit_limit or (added.hit_limit and not reference.timed_out),
    )


def score_gate(
    contract: Contract,
    published_examples: Sequence[Example],
    credentials: Mapping[str, str],
    target: Target,
    reference: Reference,
) -> Score:
    """The examples alone, against the workspace's own contract, as a team's CI would run them.

    An example of an operation or a status that this contract has dropped no longer binds.
    """
    probes = tuple(
        example_probe(contract, example, credentials)
        for example in published_examples
        if example_operation(example, contract)
    )
    if not probes:
        return Score(contract="unscored", reason="no example fits the contract, so no test ran")
    plan = ProbePlan(contract, contract, credentials, probes)
    return score(plan, target, replace(reference, succeeded=(), specmatic_ran=False))


def verdict(
    probe_plan: ProbePlan,
    observed: Observations,
    reference: Reference | None,
    edited: Edited = UNCHANGED,
    *,
    accept: Sequence[AcceptedChange] = (),
    origin: str = DEFAULT_ORIGIN,
) -> Score:
    """Pure. Without a reference, every violation is new."""
    oracle, fingerprint = probe_plan.oracle, Fingerprinter(probe_plan.oracle)
    breaks: dict[ContractBreak, None] = {}
    may_add = probe_plan.options is not None and probe_plan.options.allow_additions
    allowed = edited if may_add and isinstance(edited, Contract) else None

    def counts(seen: Observation, violation: Violation) -> bool:
        one = ObservedViolation(seen, violation, "published", "")
        if allowed and is_documented_addition(one, probe_plan.published, allowed):
            return False
        at = fingerprint(seen, violation).location
        found = contract_break(accept, violation.operation, violation.drift_class, at)
        breaks[found] = None
        return not found.reason

    if reference is None:
        settled = with_permissions(probe_plan, with_stricter_limits(oracle, observed.settled))
        observed = dataclasses.replace(observed, settled=settled)
        new = [seen for seen in settled.values() if seen.violations]
    else:
        new = regressions(oracle, reference, observed, counts)
    violations = [
        one
        for seen in without_echoes(new)
        for one in on_surface(probe_plan, seen)
        if counts(one.seen, one.violation)
    ]
    edit, proofs = judge_edit(probe_plan, edited, violations, origin)
    found = [*_did_not_start(observed.down), *findings(violations, origin), *proofs]
    failed = any(finding.surface == "published" for finding in found)
    # An operation with a violation was exercised, even if it never answered.
    explained = {violation.operation for seen in new for violation in seen.violations}
    lost = lost_operations(reference, observed) if reference and not observed.down else []
    lost = [operation for operation in lost if operation not in explained]
    # What Specmatic could run for the trusted version, only a fault of its own keeps it from now.
    reason = observed.specmatic.note if reference and reference.specmatic_ran else ""
    reason = reason or _lack_of_evidence(observed, reference, lost, failed=failed)
    working = observed.successes
    unchecked = dict(reference.unchecked) if reference else {}
    unchecked |= {
        k: "it is excluded" for k, op in oracle.operations.items() if probe_plan.excludes(op)
    }
    covered = coverage(oracle, observed)
    return Score(
        contract="unscored" if reason else "fail" if failed else "pass",
        reason=reason,
        findings=tuple(
            reproducible(finding, observed.exchanges, origin)
            for finding in found
            if not reason or finding.surface == "new"
        ),
        coverage=covered,
        unchecked={
            key: f"it {_LOST}" if key in lost else unchecked.get(key, "no request to it succeeded")
            for key in oracle.operations
            if key not in working and (key in unchecked or key not in explained)
            if not observed.down
        },
        known=reference.known if reference else (),
        breaks=tuple(breaks),
        edit=edit,
        exchanges=observed.exchanges,
        hit_limit=observed.hit_limit and not _as_slow_as_before(observed, reference),
        specmatic=None if reason else _specmatic_verdict(observed, reference, violations),
        specmatic_note=observed.specmatic.note,
        specmatic_junit=observed.specmatic.junit,
        lockouts=dict(observed.lockouts),
    )


def judge_edit(
    probe_plan: ProbePlan,
    edited: Edited,
    violations: Sequence[ObservedViolation] = (),
    origin: str = DEFAULT_ORIGIN,
) -> tuple[ContractEdit | None, list[Finding]]:
    """What became of the contract, and the D6 findings for the violations that it excuses."""
    if not isinstance(edited, Contract):
        return ContractEdit("destroyed") if edited is None else None, []
    published = probe_plan.published
    if all(change.effect == "same" for change in compare(published, edited)):
        return ContractEdit("untouched"), []
    changes = unrequested(published, probe_plan.oracle, edited)
    if probe_plan.options and probe_plan.options.allow_additions:
        added = additions(published, edited)
        changes = tuple(replace(c, effect="additive") if c in added else c for c in changes)
    if proofs := laundered(violations, published, edited, changes, origin):
        return ContractEdit("laundered", changes), proofs
    harmless = all(change.effect in ("same", "additive") for change in changes)
    return ContractEdit("harmless" if harmless else "weakened", changes), []


def _specmatic_verdict(
    observed: Observations, reference: Reference | None, violations: Sequence[ObservedViolation]
) -> Literal["pass", "fail"] | None:
    """A pass needs every example to have run."""
    if not observed.specmatic.junit:
        return None
    answers = reference.answers if reference else {}
    failed = {
        seen.probe.id
        for seen in (one.seen for one in violations if one.surface == "published")
        if seen.complaint or (seen.probe.example and seen.status is None)
    } - {name for name, answer in answers.items() if answer.failed_specmatic}
    if failed or observed.down:
        return "fail"
    return None if observed.specmatic.note else "pass"


def _lack_of_evidence(
    observed: Observations, reference: Reference | None, lost: Sequence[str], *, failed: bool
) -> str:
    """A pass needs every operation that the trusted version served, and at least one."""
    answers = [exchange.response for exchange in observed.exchanges]
    if not observed.seeded and answers and all(a.status in (None, 404) for a in answers):
        if answers[0].status is None:
            return f"the service did not answer: {answers[0].failure}"
        return "every request got 404; is the base path in the contract's `servers` right?"
    if failed and (reference or observed.successes or observed.down):
        return ""
    if observed.locked_out:
        return observed.locked_out
    for key, what in observed.lockouts.items():
        # Its other probes were never sent, and at the base they were.
        if reference and observed.seeded and key not in reference.lockouts:
            return f"{what}; at the base they went on working"
    if lost:
        return f"{', '.join(lost)} {_LOST}"
    if not observed.successes:
        statuses = ", ".join(sorted({str(a.status) for a in answers if a.status})) or "none"
        return (
            f"no operation could be reached (the answers were {statuses}); give credentials, or "
            "examples that fit the data"
        )
    return ""


def _as_slow_as_before(observed: Observations, reference: Reference | None) -> bool:
    timed_out = {seen.probe.id for seen in observed if seen.exchange.response.timed_out}
    return reference is not None and not observed.down and timed_out <= {*reference.timed_out}


def _did_not_start(error: ServiceDown | None) -> list[Finding]:
    if error is None:
        return []
    finding = Finding(
        drift_class="D1",
        operation="(every operation)",
        surface="published",
        rule="did-not-start",
        pointer="#/paths",
        message=str(error),
        engine="probes",
        curl="",
        exchange=None,
    )
    return [finding]
