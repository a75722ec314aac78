"""The policy under which a change may add what it documents, and is held to what it adds."""

from collections.abc import Iterator
from dataclasses import replace

from contract_scoring.comparison import additions, compare
from contract_scoring.contract import Contract
from contract_scoring.example_checks import example_problems
from contract_scoring.findings import ObservedViolation, is_excused, on_surface
from contract_scoring.fingerprints import Fingerprinter
from contract_scoring.judging.judge import AUTH_STATUSES, Expectation, judge
from contract_scoring.judging.mismatches import UNDOCUMENTED_FIELD
from contract_scoring.probing.observations import Observation, Observations
from contract_scoring.probing.observing import observe
from contract_scoring.probing.plan import ProbePlan, counterpart, prepare
from contract_scoring.reference import Reference
from contract_scoring.target import Target
from contract_scoring.verdict import Fingerprint

_OF_AN_EXTRA_FIELD = (UNDOCUMENTED_FIELD, "additionalProperties")


def observe_additions(probe_plan: ProbePlan, edited: Contract, target: Target) -> Observations:
    """A pass of its own, since new operations would disturb what is compared with the base."""
    published, credentials = probe_plan.published, probe_plan.credentials
    changes = compare(published, edited)
    if not additions(published, edited) and all(one.effect != "additive" for one in changes):
        return Observations({})
    given = (probe.example for probe in probe_plan.examples if probe.example)
    examples = [one for one in given if not example_problems(edited, [one], credentials)]
    plan = prepare(edited, edited, examples, credentials, options=probe_plan.options)
    plan = replace(plan, roles=probe_plan.roles)
    return observe(plan, target, lambda probe: probe.kind != "disputed")


def is_documented_addition(one: ObservedViolation, published: Contract, edited: Contract) -> bool:
    violation = one.violation
    if violation.drift_class not in ("D2", "D4") or not is_excused(one, edited):
        return False
    added = additions(published, edited)
    own = [c for c in compare(published, edited) if c.operation == violation.operation]
    only_adds = all(change in added or change.effect in ("additive", "same") for change in own)
    return any(change in added for change in own) and (
        only_adds or violation.rule in _OF_AN_EXTRA_FIELD
    )


def violations_of_additions(
    published: Contract, edited: Contract, observed: Observations, reference: Reference
) -> Iterator[ObservedViolation]:
    both, fingerprint = ProbePlan(published, edited, {}, ()), Fingerprinter(edited)
    old, habits = reference.fingerprints, set(filter(None, map(_habit, reference.known)))
    working = set(observed.successes)
    for seen in (*observed.settled.values(), *_never_served(published, edited, observed)):
        for one in on_surface(both, seen):
            mark = fingerprint(seen, one.violation)
            is_habit = _habit(mark) in habits and mark.operation in working
            is_new = one.surface == "new" or _has_new_input(published, seen, reference)
            if is_new and mark.drift_class != "unclassified" and not (mark in old or is_habit):
                yield replace(one, surface="new")


def _never_served(
    published: Contract, edited: Contract, observed: Observations
) -> Iterator[Observation]:
    """Of each new operation, a refusal that neither its data nor a better guess could explain."""
    working, served = set(observed.successes), Expectation(outcome="served")
    for key, operation in edited.operations.items():
        if key in working or counterpart(published, operation):
            continue
        is_bare = operation.method == "GET" and not any(p.required for p in operation.parameters)
        for seen in observed.attempts(key)[:1]:
            is_plain = seen.status == 405 or (is_bare and seen.status not in AUTH_STATUSES)
            if is_plain and not seen.violations:
                yield replace(seen, violations=judge(edited, seen.exchange, served))


def _habit(mark: Fingerprint) -> tuple[str, ...] | None:
    """What a framework does on every operation, such as an undocumented 401 or "1" taken for 1."""
    if mark.drift_class == "D3" and mark.rule == "type":
        return mark.drift_class, mark.rule
    is_refusal = mark.rule.startswith("undocumented-") and mark.detail.startswith("4")
    if is_refusal or mark.drift_class == "D4":
        return mark.drift_class, mark.rule, mark.location, mark.detail
    return None


def _has_new_input(published: Contract, seen: Observation, reference: Reference) -> bool:
    """Where the base was sent that operation's other probes, and not this one."""
    before = counterpart(published, seen.probe.operation)
    is_single = seen.probe.kind in ("valid", "invalid") and not seen.trail
    reached = before is not None and seen.probe.operation.key in reference.succeeded
    return is_single and reached and seen.probe.id not in reference.answers
