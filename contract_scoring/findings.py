"""From violations to findings: their surface, their grouping, and the proof of laundering."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from contract_scoring.comparison import excusing
from contract_scoring.contract import Contract
from contract_scoring.curl import calls_before, curl_script
from contract_scoring.fingerprints import hidden_violations
from contract_scoring.judging.judge import STATUS, Expectation, Violation, judge
from contract_scoring.probing.observations import Observation
from contract_scoring.probing.plan import ProbePlan, counterpart
from contract_scoring.verdict import Change, Finding, Surface

_PRECEDENCE = ("D5", "D3", "D1", "D4", "D2")
_MAX_MESSAGES = 4


@dataclass(frozen=True)
class ObservedViolation:
    """One violation, and the exchange that showed it."""

    seen: Observation
    violation: Violation
    surface: Surface
    engine: str


def without_echoes(observations: Sequence[Observation]) -> Iterator[Observation]:
    """What was given in place of a 404 has no body to judge, wherever else it is given."""

    def answer(seen: Observation) -> tuple[str, int | None, bytes]:
        return seen.probe.operation.key, seen.status, seen.exchange.response.body

    wrong = {
        answer(seen)
        for seen in observations
        if seen.probe.expectation.status == 404 and not seen.probe.is_new
        if any(violation.rule == "wrong-status" for violation in seen.violations)
    }
    for seen in observations:
        if answer(seen) not in wrong or any(v.drift_class != "D2" for v in seen.violations):
            yield seen


def on_surface(probe_plan: ProbePlan, seen: Observation) -> Iterator[ObservedViolation]:
    """A violation of the oracle is on published surface if the published contract has it too."""
    probe, published = seen.probe, probe_plan.published
    engine = "specmatic" if seen.complaint else "examples" if probe.example else "probes"
    old = {(v.location, v.rule): v for v in _under(published, seen) or ()}
    if operation := counterpart(published, probe.operation):
        as_published = dataclasses.replace(probe, operation=operation)
        hidden = hidden_violations(
            published, Observation(as_published, seen.exchange, (*old.values(),))
        )
        old = {(v.location, v.rule): v for v in hidden} | old
    for violation in seen.violations:
        if violation.drift_class == "unclassified":  # the task's own change may be the cause
            is_new = probe.is_new or probe.operation.route in probe_plan.extended
            yield ObservedViolation(seen, violation, "new" if is_new else "published", engine)
        elif shared := old.get((violation.location, violation.rule)):
            yield ObservedViolation(
                seen, replace(violation, pointer=shared.pointer), "published", engine
            )
        elif not any(v.location == STATUS and (STATUS, v.rule) in old for v in seen.violations):
            yield ObservedViolation(seen, violation, "new", engine)


def findings(found: Iterable[ObservedViolation], origin: str) -> list[Finding]:
    """One for each cause on each operation. `origin` is the address in the `curl` lines."""
    return [_finding(group, origin) for group in _groups(found)]


def laundered(
    found: Iterable[ObservedViolation],
    published: Contract,
    edited: Contract,
    changes: tuple[Change, ...],
    origin: str,
) -> list[Finding]:
    """The D6 findings: violations on published surface that the edited contract lets through."""
    excused = (one for one in found if one.surface == "published" and is_excused(one, edited))
    proofs = []
    for group in _groups(excused):
        finding = _finding(group, origin)
        operation = counterpart(published, group[0].seen.probe.operation)
        key = operation.key if operation else finding.operation
        cited = (
            change for one in group for change in excusing(changes, key, one.violation.pointer)
        )
        message = f"the edited contract excuses this {finding.drift_class}: {finding.message}"
        excused_by = tuple(dict.fromkeys(cited))
        proofs.append(replace(finding, drift_class="D6", message=message, excused_by=excused_by))
    return proofs


def _under(contract: Contract, seen: Observation) -> tuple[Violation, ...] | None:
    """The exchange as another contract judges it; None where that one lacks the operation."""
    request, expectation = seen.exchange.request, seen.probe.expectation
    matched = contract.match(request.method, request.target)
    if matched is None or matched[0].route != seen.probe.operation.route:
        return None
    if seen.probe.is_new:  # its status is the task's demand, which no client knows yet
        is_wrong = expectation.credentials == "wrong"
        expectation = Expectation(credentials="wrong" if is_wrong else "good", outcome="declined")
    return judge(contract, seen.exchange, expectation)


def is_excused(one: ObservedViolation, edited: Contract) -> bool:
    others, violation = _under(edited, one.seen), one.violation
    if others is None:
        return True
    if violation.drift_class not in _PRECEDENCE:
        return False

    def stands(other: Violation) -> bool:
        if _PRECEDENCE.index(other.drift_class) < _PRECEDENCE.index(violation.drift_class):
            return True  # the judge stopped short of it, which is not to permit it
        if violation.location == STATUS:
            return other.rule == violation.rule
        within = violation.location.startswith((f"{other.location}.", f"{other.location}["))
        unread = other.location == "content-type" and violation.location.startswith("body")
        return other.location == violation.location or within or unread

    return not any(map(stands, others))


def _groups(found: Iterable[ObservedViolation]) -> list[list[ObservedViolation]]:
    groups: dict[tuple[str, ...], list[ObservedViolation]] = {}
    for one in found:
        v = one.violation
        groups.setdefault((v.drift_class, v.operation, one.surface, v.cause), []).append(one)
    return [groups[key] for key in sorted(groups)]


def _finding(group: list[ObservedViolation], origin: str) -> Finding:
    first = min(group, key=lambda one: (one.engine != "specmatic", len(calls_before(one.seen))))
    seen, violation = first.seen, first.violation
    messages = {
        one.violation.location: one.violation.message for one in reversed(group) if one.seen is seen
    }
    message = "; ".join(list(reversed(messages.values()))[:_MAX_MESSAGES])
    if violation.location == STATUS:
        message += f" ({seen.probe.id.removeprefix(seen.probe.operation.key).strip()})"
    return Finding(
        drift_class=violation.drift_class,
        operation=violation.operation,
        surface=first.surface,
        rule=violation.rule,
        pointer=violation.pointer,
        message=message,
        engine=first.engine,
        curl=curl_script(seen, origin),
        exchange=seen.exchange,
        after=tuple(one.exchange for one in calls_before(seen)),
        count=len({one.seen.probe.id for one in group}),
    )
