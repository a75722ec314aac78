"""Sends probes to one service, and keeps one fault's side effects from counting as another."""

import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from contract_scoring.contract import Operation
from contract_scoring.exchange import Exchange, Request, Response
from contract_scoring.judging.judge import (
    Expectation,
    Violation,
    is_served,
    judge,
)
from contract_scoring.judging.mismatches import UNDOCUMENTED_FIELD
from contract_scoring.probing.access import AccessWatch, LockedOut, basic_credentials
from contract_scoring.probing.observations import Observation
from contract_scoring.probing.plan import ProbePlan, counterpart
from contract_scoring.probing.probes import Probe
from contract_scoring.probing.resources import Record, Resources, path_of
from contract_scoring.target import ScoringError, Target

MAX_RESTARTS = 5  # to undo side effects; once they are spent, doubtful answers are set aside
MAX_RETRIES = 2  # restarts within one pass
MAX_SILENCES = 2  # published operations that gave no answer, before the rest is given up
MAX_SECONDS = 1800.0  # spent waiting for a service that we started; slowness is not drift

_NOT_THERE = (400, 404, 410, 422)
_STRUCTURE_RULES = {"required", "media-type", "additionalProperties", UNDOCUMENTED_FIELD}


@dataclass(frozen=True)
class _State:
    """What we have done to the service since it started."""

    written: bool = False  # a write was sent
    changed: bool = False  # a write was served
    spoilt: bool = False  # a write that should have failed may have held
    poison: frozenset[str] = frozenset()  # the fields in which it stored a forbidden value


class Session:
    """`wanted` picks the probes to send. `review` adds what a trusted version makes of an answer,
    so that a surprise can be tried again on a fresh service.
    """

    def __init__(
        self,
        probe_plan: ProbePlan,
        target: Target,
        wanted: Callable[[Probe], bool],
        review: Callable[[Observation], Observation],
    ) -> None:
        self.probe_plan, self.target = probe_plan, target
        self._wanted, self._review = wanted, review
        self.observations: dict[str, Observation] = {}
        self.unsettled: dict[str, str] = {}  # probe id -> why it has no observation
        self.set_aside: dict[str, Observation] = {}  # answers that an earlier write could explain
        self.exchanges: list[Exchange] = []
        self.resources = _first_resources(probe_plan, target)
        self.lockouts: dict[str, str] = {}  # operation -> how it ended our access, and what we did
        self._watch = AccessWatch(probe_plan, self._send) if probe_plan.options else None
        self._stock: dict[str, Probe] = {}  # the requests that taught us ids, by operation
        self.stopped = False
        self._restarts, self._waited = 0, 0.0
        self._silent: dict[str, bool] = {}  # route -> whether it is published
        self._undos: list[Probe] = []
        self._state = _State()
        self._trail = 0
        self._ids: Counter[str] = Counter()
        self._served: set[str] = set()
        self._closed: set[str] = set()  # operations that cost a restart to regain access
        self._salt = 0
        self.after_write: Callable[[Observation], None] = lambda _: None  # of a valid probe

    def play(self, probes: Iterable[Probe], *, keep: bool = False, restart: bool = True) -> None:
        """One pass. What it creates is deleted at once or, with `keep`, by `clean_up`.

        An answer that earlier writes could explain is tried again on a fresh service. Where that
        cannot be had, it counts only if no forbidden write was served before it.
        """
        pending = list(filter(self._wanted, probes))
        can_restart = restart and self.target.resettable
        if pending and can_restart and self._state.spoilt:
            self._restart()
        for retries in range(MAX_RETRIES + 1):
            doubtful = []
            for probe in pending:
                if obstacle := self._obstacle(probe):
                    self.unsettled[probe.id] = obstacle
                    continue
                before = self._state
                seen = self._attempt(probe, keep)
                touched = can_restart and (before.changed if retries else before.written)
                if _is_side_effect(seen, before) or (touched and seen.depends_on_state):
                    doubtful.append((probe, seen, not before.spoilt))
                else:
                    self._record(seen)
            if not (doubtful and can_restart and retries < MAX_RETRIES and self._restart()):
                break
            pending = [probe for probe, _, _ in doubtful]
        for _, seen, blameless in doubtful:
            if blameless and seen.probe.kind == "example":
                self._record(seen)
            else:
                self.unsettled[seen.probe.id] = f"answered {seen.status} after an earlier write"
                self.set_aside[seen.probe.id] = seen

    def step(self, probe: Probe, history: tuple[Observation, ...]) -> Observation:
        """One call of a sequence, which cannot be tried again on a fresh service."""
        is_cut = bool(history) and history[-1].status is None
        if is_cut or self._obstacle(probe):
            return Observation(probe, Exchange(probe.request, Response(None)), ())
        before = self._state
        seen = self._attempt(probe, True, history)
        if _is_side_effect(seen, before) and probe.kind != "scenario":
            self.set_aside[probe.id] = seen
        else:
            self._record(seen)
        return seen

    def unused_id(self, name: str) -> str:
        self._ids[name] += 1
        return name if self._ids[name] == 1 else f"{name} #{self._ids[name]}"

    def serial(self, probe_id: str) -> int:
        """For values that must be unique. It follows from the id, not from what was sent before.

        A live service may still hold those of an earlier check, so there its data is mixed in.
        """
        return 1 + zlib.crc32(probe_id.encode(), self._salt) % 10**6

    def is_settled(self, probe: Probe) -> bool:
        seen = self.observations.get(probe.id)
        return seen is not None and seen.conclusive

    def has_served(self, operation: Operation) -> bool:
        return operation.route in self._served

    def recover(self) -> None:
        """Be rid of what a forbidden write may have stored, where the service can be restarted."""
        if self.target.resettable and self._state.spoilt:
            self._restart()

    def start_afresh(self) -> None:
        if self.target.resettable and self._state.written and not self.stopped:
            self._reset()

    def clean_up(self) -> None:
        while self._undos:
            self._undo(self._undos.pop())

    def _obstacle(self, probe: Probe) -> str:
        if self.probe_plan.excludes(probe.operation):
            return "the operation is excluded"
        if probe.operation.key in self._closed:
            return "the operation had ended the check's own access"
        is_silent = self.stopped or probe.operation.route in self._silent
        return "the service had stopped answering" * is_silent

    def _attempt(
        self, probe: Probe, keep: bool, history: tuple[Observation, ...] | None = None
    ) -> Observation:
        before, probe_plan = self._state, self.probe_plan
        seen = self._observe(probe, history)
        if not probe.writes and history is None:
            self._learn(seen)
            if is_served(seen.status) and not self.target.resettable:
                self._salt = zlib.crc32(seen.exchange.response.body, self._salt)
        if not probe.writes or seen.status is None:
            return seen
        expected = seen.probe.expectation
        wrongly = probe.forbidden or (expected.outcome == "declined" and probe.kind != "scenario")
        self._state = _State(
            written=True,
            changed=before.changed or seen.status < 400,
            spoilt=before.spoilt or seen.status >= 500 or (wrongly and seen.status < 400),
            poison=before.poison | {_field(v) for v in seen.violations if v.drift_class == "D3"},
        )
        undo = self.resources.undo(probe_plan.oracle, probe_plan.credentials, probe, seen.exchange)
        if is_served(seen.status) and probe.kind == "valid" and history is None and not wrongly:
            self.after_write(seen)
        if is_served(seen.status) and probe.request.method == "DELETE" and history is not None:
            gone = f"{path_of(probe.request)}/"
            self._undos = [u for u in self._undos if not f"{u.request.target}/".startswith(gone)]
        if keep and not wrongly:
            if history is None:
                self._learn(seen)
            elif undo:
                undo = replace(undo, kind="step")
            self._undos += [undo] if undo else []
        elif undo and self._undo(undo):
            self._state = replace(self._state, poison=before.poison)
        return seen

    def _learn(self, seen: Observation) -> None:
        operation = seen.probe.operation
        self.resources.learn(seen.exchange, ours=operation.method == "POST")
        if seen.succeeded and operation.method in ("GET", "POST") and "{" not in operation.path:
            self._stock.setdefault(operation.key, seen.probe)

    def _undo(self, probe: Probe) -> bool:
        if self._obstacle(probe):
            return False
        seen = self._observe(probe)
        if seen.status is None or (is_served(seen.status) and not self._state.poison):
            self._record(seen)
        return is_served(seen.status)

    def _observe(self, probe: Probe, history: tuple[Observation, ...] | None = None) -> Observation:
        probe, exchange = self._exchange(probe)
        self.exchanges.append(exchange)
        status = exchange.response.status
        if probe.kind == "promised" and status in _NOT_THERE:
            probe = replace(probe, expectation=Expectation(outcome="served"))
        violations = judge(self.probe_plan.oracle, exchange, probe.expectation)
        trail = "" if history is None else f"{self._trail:08x}"
        seen = Observation(probe, exchange, violations, history=history or (), trail=trail)
        seen = self._review(seen)
        if seen.succeeded:
            self._served.add(probe.operation.route)
        if probe.writes and is_served(status):
            self._trail = zlib.crc32(probe.id.encode(errors="replace"), self._trail)
        if seen.status is None:
            self._record(seen)  # now, since the restart may raise
            self._recover(probe)
        elif self._watch:
            self._watch.note(seen)
            if probe.writes and seen.status < 400 and self._watch.is_lost():
                self._record(seen)
                self._regain_access(self._watch)
        return seen

    def _exchange(self, probe: Probe) -> tuple[Probe, Exchange]:
        """A check sends a request again if its access had lapsed, or the answer was late."""
        request = self.probe_plan.outgoing(probe)
        response = self._send(request)
        if self._watch and response.status == 401 and probe.kind != "auth":
            if self._watch.is_lost():
                self._regain_access(self._watch)
                response = self._send(request)
        elif self._watch and response.timed_out and not self.target.resettable:
            response = self._send(request)
            if probe.writes and not probe.forbidden and 400 <= (response.status or 0) < 500:
                # The late one may have held, so this refusal says nothing of the first request.
                probe = Probe(f"{probe.id}, sent again", "step", probe.operation, probe.request)
        return probe, Exchange(request, response)

    def _regain_access(self, watch: AccessWatch) -> None:
        assert watch.last_served
        key, request = watch.last_served.probe.operation.key, watch.last_served.exchange.request
        what = f"the credentials stopped working after {request.method} {request.target}"
        if watch.restore_password():
            self.lockouts.setdefault(key, f"{what}, so the password was changed back")
            return
        if not self.target.resettable or key in self._closed or len(self._closed) >= MAX_RESTARTS:
            raise LockedOut(f"{what}; leave that operation out with --exclude '{key}'")
        self.lockouts[key] = f"{what}, so the service was restarted and it got no more requests"
        self._closed.add(key)
        self._reset()
        self.resources = _first_resources(self.probe_plan, self.target)
        for probe in (one for name, one in self._stock.items() if name not in self._closed):
            again = self.probe_plan.outgoing(probe)
            self.resources.learn(Exchange(again, self._send(again)), ours=probe.writes)

    def _send(self, request: Request) -> Response:
        started = time.monotonic()
        response = self.target.send(request)
        self._waited += time.monotonic() - started
        if self.target.resettable and self._waited > MAX_SECONDS:
            raise ScoringError(
                f"the service is too slow to be checked: {len(self.exchanges)} answers took over "
                f"{MAX_SECONDS / 60:g} minutes"
            )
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
        self._trail = 0
        self._state = _State()


def _first_resources(probe_plan: ProbePlan, target: Target) -> Resources:
    """A change of password asks for the present one, which is safe to give only where a
    restart undoes it.
    """
    if probe_plan.options is None:
        return Resources()
    logins = probe_plan.options.logins
    names = ("current_password", "old_password")
    known: list[Record] = [dict.fromkeys(names, one.password) for one in logins[:1] if one.password]
    users = [user for user, _ in basic_credentials(probe_plan)]
    users += (name for login in logins for name in login.names)
    return Resources({"": known * target.resettable}, callers=frozenset(users))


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
    return seen.depends_on_state or (bool(before.poison) and echoes)


def _field(violation: Violation) -> str:
    return violation.location.rpartition(".")[2].removesuffix("[]")
