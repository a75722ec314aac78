"""Sends probes to one service, and keeps one fault's side effects from counting as another."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from contract_scoring.exchange import Exchange, Request, Response
from contract_scoring.judging.judge import (
    Expectation,
    Violation,
    is_proper_refusal,
    is_served,
    judge,
)
from contract_scoring.judging.mismatches import UNDOCUMENTED_FIELD
from contract_scoring.probing.plan import ProbePlan, counterpart
from contract_scoring.probing.probes import Probe
from contract_scoring.probing.resources import Resources
from contract_scoring.target import Target

MAX_RESTARTS = 5  # to undo side effects; once they are spent, doubtful answers are set aside
MAX_RETRIES = 2  # restarts within one pass
MAX_SILENCES = 2  # published operations that gave no answer, before the rest is given up
MAX_SECONDS = 120.0  # spent waiting for a service that we started

_STATE_RULES = {"wrong-status", "valid-refused", "unrelated-refusal"}
_STRUCTURE_RULES = {"required", "media-type", "additionalProperties", UNDOCUMENTED_FIELD}


@dataclass(frozen=True)
class Observation:
    """A probe as it was sent, the answer, and what that violates in the oracle."""

    probe: Probe
    exchange: Exchange
    violations: tuple[Violation, ...]

    @property
    def status(self) -> int | None:
        return self.exchange.response.status

    @property
    def conclusive(self) -> bool:
        """Whether the answer says anything about what the probe was sent to find out."""
        kind = self.probe.kind
        if kind == "example" or is_served(self.status):
            return True
        if kind in ("valid", "guess"):
            return any(violation.drift_class == "D1" for violation in self.violations)
        if self.status == 404 and (kind == "unknown" or self.probe.place[:1] == ("path",)):
            return True
        return is_proper_refusal(self.status, of_credentials=kind == "auth")


@dataclass(frozen=True)
class _State:
    """What we have done to the service since it started."""

    written: bool = False  # a write was sent
    changed: bool = False  # a write was served
    spoilt: bool = False  # a write that should have failed may have held
    poison: frozenset[str] = frozenset()  # the fields in which it stored a forbidden value


class Session:
    """`expectations` is what the reference taught, by probe id; None where there is none."""

    def __init__(
        self,
        probe_plan: ProbePlan,
        target: Target,
        expectations: Mapping[str, Expectation] | None,
        *,
        calibrating: bool = False,
    ) -> None:
        self.probe_plan, self.target, self.expectations = probe_plan, target, expectations
        self.observations: dict[str, Observation] = {}
        self.unsettled: dict[str, str] = {}  # probe id -> why it has no observation
        self.set_aside: dict[str, Observation] = {}  # answers that an earlier write could explain
        self.exchanges: list[Exchange] = []
        self.resources = Resources()
        self.stopped = False
        self._calibrating = calibrating
        self._restarts, self._waited = 0, 0.0
        self._silent: dict[str, bool] = {}  # route -> whether it is published
        self._undos: list[Probe] = []
        self._state = _State()

    def play(self, probes: Iterable[Probe], *, keep: bool = False, restart: bool = True) -> None:
        """One pass. What it creates is deleted at once or, with `keep`, by `clean_up`.

        An answer that earlier writes could explain is tried again on a fresh service. Where that
        cannot be had, it counts only if no forbidden write was served before it.
        """
        pending = [probe for probe in map(self._informed, probes) if probe]
        can_restart = restart and self.target.resettable
        if pending and can_restart and self._state.spoilt:
            self._restart()
        for retries in range(MAX_RETRIES + 1):
            doubtful = []
            for probe in pending:
                if self.stopped or probe.operation.route in self._silent:
                    self.unsettled[probe.id] = "the service had stopped answering"
                    continue
                before = self._state
                seen = self._attempt(probe, keep)
                touched = can_restart and (before.changed if retries else before.written)
                if _is_side_effect(seen, before) or (touched and _is_stateful(seen)):
                    doubtful.append((seen, not before.spoilt))
                else:
                    self._record(seen)
            if not (doubtful and can_restart and retries < MAX_RETRIES and self._restart()):
                break
            pending = [seen.probe for seen, _ in doubtful]
        for seen, blameless in doubtful:
            if blameless and seen.probe.kind == "example":
                self._record(seen)
            else:
                self.unsettled[seen.probe.id] = f"answered {seen.status} after an earlier write"
                self.set_aside[seen.probe.id] = seen

    def clean_up(self) -> None:
        while self._undos:
            self._undo(self._undos.pop())

    def _informed(self, probe: Probe) -> Probe | None:
        known = (self.expectations or {}).get(probe.id)
        if probe.kind == "disputed" and not self._calibrating:
            return (
                replace(probe, expectation=known) if known and known.outcome == "refused" else None
            )
        return replace(probe, expectation=known) if known else probe

    def _attempt(self, probe: Probe, keep: bool) -> Observation:
        before, probe_plan = self._state, self.probe_plan
        seen = self._observe(probe)
        if not probe.writes:
            self.resources.learn(seen.exchange, ours=False)
        if not probe.writes or seen.status is None:
            return seen
        wrongly = probe.forbidden or probe.expectation.outcome == "declined"
        self._state = _State(
            written=True,
            changed=before.changed or seen.status < 400,
            spoilt=before.spoilt or seen.status >= 500 or (wrongly and seen.status < 400),
            poison=before.poison | {_field(v) for v in seen.violations if v.drift_class == "D3"},
        )
        undo = self.resources.undo(probe_plan.oracle, probe_plan.credentials, probe, seen.exchange)
        if keep and not wrongly:
            self.resources.learn(seen.exchange, ours=probe.operation.method == "POST")
            self._undos += [undo] if undo else []
        elif undo and self._undo(undo):
            self._state = replace(self._state, poison=before.poison)
        return seen

    def _undo(self, probe: Probe) -> bool:
        if self.stopped or probe.operation.route in self._silent:
            return False
        seen = self._observe(probe)
        if seen.status is None or (is_served(seen.status) and not self._state.poison):
            self._record(seen)
        return is_served(seen.status)

    def _observe(self, probe: Probe) -> Observation:
        exchange = Exchange(probe.request, self._send(probe.request))
        self.exchanges.append(exchange)
        seen = Observation(
            probe, exchange, judge(self.probe_plan.oracle, exchange, probe.expectation)
        )
        if seen.status is None:
            self._record(seen)  # now, since the restart may raise
            self._recover(probe)
        return seen

    def _send(self, request: Request) -> Response:
        started = time.monotonic()
        response = self.target.send(request)
        self._waited += time.monotonic() - started
        if self.target.resettable and self._waited > MAX_SECONDS:
            self.stopped = True
            failure = f"the service took over {MAX_SECONDS:g} s for {len(self.exchanges)} answers"
            return Response(None, failure=failure, timed_out=True)
        return response

    def _recover(self, probe: Probe) -> None:
        """After no answer: go on without that operation, if there is a service to go on with."""
        published = counterpart(self.probe_plan.published, probe.operation) is not None
        self._silent[probe.operation.route] = published
        self.stopped |= sum(self._silent.values()) >= MAX_SILENCES
        if self.stopped:
            return
        if self.target.resettable:
            self._reset()
            return
        self._state = replace(self._state, spoilt=self._state.spoilt or probe.writes)
        reads = (e for e in self.exchanges if e.request.method == "GET" and e.response.status)
        known = next(reads, None)
        self.stopped = known is not None and self._send(known.request).status is None

    def _record(self, seen: Observation) -> None:
        self.observations[seen.probe.id] = seen
        self.unsettled.pop(seen.probe.id, None)

    def _restart(self) -> bool:
        if self.stopped or self._restarts >= MAX_RESTARTS:
            return False
        self._restarts += 1
        self._reset()
        return True

    def _reset(self) -> None:
        self.target.reset()
        self._undos.clear()
        self.resources.created.clear()
        self._state = _State()


def _is_side_effect(seen: Observation, before: _State) -> bool:
    """Whether a forbidden write that was served earlier could explain this answer."""
    if not before.spoilt or seen.status is None:
        return False
    if not seen.violations:
        return seen.probe.forbidden and not seen.conclusive
    # A stored value that the contract forbids may come back in an answer, or break one.
    echoes = seen.status >= 500 or all(
        v.drift_class == "D2" and (v.rule not in _STRUCTURE_RULES or _field(v) in before.poison)
        for v in seen.violations
    )
    return _is_stateful(seen) or (bool(before.poison) and echoes)


def _is_stateful(seen: Observation) -> bool:
    """A documented status that is wrong only if the stored data is as we take it to be."""
    rules = {violation.rule for violation in seen.violations}
    return bool(rules) and rules <= _STATE_RULES and (seen.status or 0) < 500


def _field(violation: Violation) -> str:
    return violation.location.rpartition(".")[2].removesuffix("[]")
