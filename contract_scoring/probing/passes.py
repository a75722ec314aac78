"""The order of requests. State decides verdicts, so whatever changes it comes late."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from contract_scoring.contract import Operation
from contract_scoring.judging.call import Call, Place, place_name
from contract_scoring.judging.judge import Expectation, is_served
from contract_scoring.probing.guesses import guesses, rough_guess
from contract_scoring.probing.probes import (
    READS,
    OperationPlan,
    Probe,
    auth_probes,
    freshened,
    guess,
)
from contract_scoring.probing.resources import path_of
from contract_scoring.probing.session import Session
from contract_scoring.probing.uniqueness import unique_candidates
from contract_scoring.sequences.running import reader_of_writes, run_sequences
from contract_scoring.sequences.scenarios import play_scenario

_ORDER = {"POST": 1, "PUT": 2, "PATCH": 2, "DELETE": 3}


def run_passes(session: Session) -> None:
    """Raises `ServiceDown`, `LockedOut` and `ScoringError`; what was seen stays in the session."""
    probe_plan = session.probe_plan
    session.target.reset()
    # Scenarios rest on the seed data, which a live service has only at first.
    for scenario in () if session.target.resettable else probe_plan.scenarios:
        play_scenario(session, scenario)
    _single_probes(session)
    if probe_plan.plans or probe_plan.unexampled:
        run_sequences(session)
    for scenario in probe_plan.scenarios if session.target.resettable else ():
        play_scenario(session, scenario)


def _single_probes(session: Session) -> None:
    probe_plan = session.probe_plan
    examples = sorted(probe_plan.examples, key=lambda probe: _ORDER.get(probe.request.method, 0))
    planned = [probe for plan in probe_plan.plans for probe in plan.probes]
    probes = [*examples, *_fresh(session, planned, ())]
    session.play(probe for probe in probes if not probe.writes)
    session.play(probe for probe in probes if probe.writes and probe.forbidden)
    session.play((probe for probe in examples if probe.writes and not probe.forbidden), keep=True)
    if probe_plan.plans:
        session.play(_read_again(examples))
        session.clean_up()
    session.after_write = reader_of_writes(session)
    for plan in probe_plan.plans:
        _note_left_out(session, plan)
        if plan.base.operation.method not in (*READS, "DELETE"):
            _write_again(session, plan, restart=True)
    if probe_plan.unexampled:
        _restock(session)
        _explore_all(session, sorted(probe_plan.unexampled, key=_turn))
        session.clean_up()


def _read_again(examples: Sequence[Probe]) -> Iterator[Probe]:
    """A second read shows what was just written, and what a cache does to an answer."""
    for probe in examples:
        if not probe.writes and not probe.forbidden:
            yield replace(
                probe, id=f"{probe.id} again", kind="guess", expectation=Expectation(), example=None
            )


def _write_again(session: Session, plan: OperationPlan, *, restart: bool) -> None:
    """The valid writes, and on a live service the invalid ones that met a conflict."""
    pending = [probe for probe in plan.probes if probe.kind == "valid"]
    pending.sort(key=lambda probe: probe.label == "null")  # so that there is a value to clear
    if not session.target.resettable:
        pending[:0] = [p for p in plan.probes if p.kind == "invalid" and not session.is_settled(p)]
    if pending:
        places = _unique_places(session, plan.base, "repeated", restart=restart)
        session.play(_fresh(session, pending, places or ()), restart=restart)


def _restock(session: Session) -> None:
    """What the examples created has been deleted, and other operations may need such a record."""
    created = session.resources.created
    for base in (plan.base for plan in session.probe_plan.plans):
        if base.operation.method != "POST" or _is_action(base.operation):
            continue
        places = _unique_places(session, base, "restocked", restart=False)
        if places is not None:
            probe = _trial(session, base, "kept", places)
            created.pop(path_of(probe.request), None)
            session.play([probe], keep=True, restart=False)


def _explore_all(session: Session, operations: Sequence[Operation]) -> None:
    """Reads come twice: at first a list may be empty, and what a PUT makes is not yet there."""
    others = [operation for operation in operations if operation.method != "DELETE"]
    for operation in others:
        _explore(session, operation)
    if any(operation.method not in READS for operation in others):
        for operation in others:
            if operation.method in READS:
                _explore(session, operation, "later guess")
    for operation in operations:
        if operation.method == "DELETE":
            _explore(session, operation)


def _explore(session: Session, operation: Operation, label: str = "guess") -> None:
    """Find a request that succeeds, then probe from it. No restarts: they would lose the ids."""
    probe_plan = session.probe_plan
    calls = probe_plan.login_calls(operation)
    calls += guesses(probe_plan.published, operation, probe_plan.credentials, session.resources)
    if not calls:
        session.unsettled[operation.key] = "no valid request could be made from the contract"
        contract, credentials = probe_plan.published, probe_plan.credentials
        if rough := rough_guess(contract, operation, credentials, session.resources):
            session.play(auth_probes(contract, rough, credentials), restart=False)
        return
    if operation.method == "DELETE" or _is_action(operation):  # it may succeed only once
        _note_left_out(session, first := probe_plan.plan_for(calls[:1]))
        refusals = [probe for probe in first.probes if probe.forbidden]
        session.play(_fresh(session, refusals, ()), restart=False)
    base = _first_served(session, calls, label)
    if operation.method == "DELETE":
        return
    plan = probe_plan.plan_for([base or calls[0]])
    _note_left_out(session, plan)
    if base is None:
        unsent = [probe for probe in plan.probes if probe.id not in session.observations]
        session.play((p for p in unsent if p.kind == "auth"), restart=False)
        for probe in (p for p in unsent if p.kind in ("invalid", "valid")):
            session.unsettled[probe.id] = "no request to the operation succeeded"
        return
    repeats = operation.method == "POST"
    places = (_unique_places(session, base, "repeated", restart=False) if repeats else ()) or ()
    if places:  # the probes of credentials are made from the base, and need a new value too
        plan = probe_plan.plan_for([_trial(session, base, "auth", places).call or base])
    pending = (probe for probe in plan.probes if not session.is_settled(probe))
    ordered = sorted(pending, key=lambda probe: not probe.forbidden)
    session.play(_fresh(session, ordered, places), restart=False)
    if operation.method not in READS:  # leave ordinary values, and something to read and delete
        last = _trial(session, base, "kept", places)
        session.play([last], keep=True, restart=False)
        twice = [replace(last, id=f"{last.id} twice")] if repeats else []  # meets a unique key
        session.play(_fresh(session, twice, ()), restart=False)


def _first_served(session: Session, calls: Sequence[Call], label: str) -> Call | None:
    conflicting = None
    for number, call in enumerate(calls, 1):
        status = _try(session, _trial(session, call, f"{label} {number}", ()), restart=False)
        if is_served(status):
            return call
        if status is None or (status == 401 and call.operation.secured):
            return None
        conflicting = conflicting or (call if status == 409 else None)
    # A written example often repeats a record that the service was seeded with.
    base = conflicting or calls[0]
    if base.operation.method != "DELETE" and (
        places := _unique_places(session, base, "varied", restart=False)
    ):
        return _trial(session, base, "varied", places).call
    return None


def _unique_places(
    session: Session, base: Call, label: str, *, restart: bool
) -> tuple[Place, ...] | None:
    """The fewest fields that must change for the request to be served again; None if none do."""
    for places in unique_candidates(base):
        if is_served(_try(session, _trial(session, base, label, places), restart=restart)):
            return places
    return None


def _trial(session: Session, base: Call, label: str, places: Sequence[Place]) -> Probe:
    return _fresh(session, [guess(base, " ".join([label, *map(place_name, places)]))], places)[0]


def _try(session: Session, probe: Probe, *, restart: bool) -> int | None:
    sent, request = len(session.exchanges), session.probe_plan.outgoing(probe)
    session.play([probe], restart=restart)
    answers = (e.response for e in session.exchanges[sent:] if e.request == request)
    return next((response.status for response in answers), None)


def _fresh(session: Session, probes: Sequence[Probe], places: Sequence[Place]) -> list[Probe]:
    contract = session.probe_plan.published
    return [freshened(contract, probe, places, session.serial(probe.id)) for probe in probes]


def _note_left_out(session: Session, plan: OperationPlan) -> None:
    session.unsettled |= {
        k: why for k, why in plan.left_out.items() if k not in session.observations
    }


def _turn(operation: Operation) -> tuple[int, int, int]:
    """Parents before their children, reads before writes, and deletes last, children first."""
    depth, rank = operation.path.count("{"), _ORDER.get(operation.method, 0)
    if operation.method == "DELETE":
        return 2, -depth, -len(operation.path)
    return int(_is_action(operation)), depth, rank


def _is_action(operation: Operation) -> bool:
    """Such as POST /orders/{id}/cancel, which may end its record's use."""
    plural = operation.path.rstrip("/").endswith("s")
    return operation.method == "POST" and "{" in operation.path and not plural
