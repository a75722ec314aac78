"""Gives the probes that settled nothing a record of their own, in the state that they need."""

from dataclasses import replace

from contract_scoring.judging.call import Call
from contract_scoring.judging.judge import is_served
from contract_scoring.probing.probes import Probe
from contract_scoring.probing.session import Session
from contract_scoring.sequences.maker import Maker
from contract_scoring.sequences.reading import Reader
from contract_scoring.sequences.record_types import owner_of, writes
from contract_scoring.sequences.records import Held, bound, carries
from contract_scoring.sequences.sequence import CallSequence


def retry_unsettled(
    session: Session, maker: Maker, reader: Reader, call: Call, probes: tuple[Probe, ...]
) -> None:
    operation = call.operation
    has_state = owner_of(operation) or maker.types.references(operation) or carries(call)
    if not (has_state or writes(call)) or not session.has_served(operation):
        return
    pending = [
        probe
        for probe in probes
        if probe.kind not in ("unknown", "disputed") and not session.is_settled(probe)
        if writes(call) or probe.id not in session.observations
    ]
    owner = maker.types.by_path.get(owner_of(operation))
    held, way = None, None
    for probe in sorted(pending, key=lambda probe: not probe.forbidden):
        needed = maker.way_to(probe.call or call, owner) if owner else ()
        if held is None or needed != way:
            sequence = CallSequence(session, f"for {probe.id}")
            held, way = maker.prepare(sequence, probe.call or call), needed
        attempt = sequence.aside(sequence.name)
        if probe.kind == "auth":
            moved, _ = bound(maker.types, call, held)
            same = (p for p in session.probe_plan.auth_probes(moved) if p.id == probe.id)
            seen = attempt.play(replace(next(same, probe), id=probe.retry_id))
        else:
            seen = maker.replay(attempt, probe, held)
        if writes(call) and is_served(seen.status):
            if not probe.forbidden:
                reader.read_back(session, seen)
            if probe.label == "present" and operation.method in ("PUT", "PATCH"):
                _clear(maker, attempt, probes, probe, held)
            held = None


def _clear(
    maker: Maker, sequence: CallSequence, probes: tuple[Probe, ...], setter: Probe, held: Held
) -> None:
    """Null over a value is not the same as null over null."""
    for probe in probes:
        if (probe.kind, probe.place, probe.label) == ("valid", setter.place, "null"):
            maker.replay(sequence, replace(probe, id=f"{probe.id} over a value"), held)
