"""Gives the probes that settled nothing a record of their own, in the state that they need."""

from dataclasses import replace

from contract_scoring.judging.call import Call
from contract_scoring.judging.judge import is_served
from contract_scoring.probing.probes import Probe
from contract_scoring.probing.session import Session
from contract_scoring.sequences.maker import Maker
from contract_scoring.sequences.reading import Reader
from contract_scoring.sequences.record_types import owner_of, writes
from contract_scoring.sequences.records import bound, carries
from contract_scoring.sequences.sequence import CallSequence


def retry_unsettled(
    session: Session, maker: Maker, reader: Reader, call: Call, probes: tuple[Probe, ...] | None
) -> None:
    """`probes` is None for an operation with no example, whose probes start from `call`."""
    operation = call.operation
    has_state = owner_of(operation) or maker.types.references(operation) or carries(call)
    if not (has_state or writes(call)) or not session.has_served(operation):
        return
    if probes is None:
        probes = session.probe_plan.plan_for([call]).probes
    pending = [
        probe
        for probe in probes
        if probe.kind not in ("unknown", "disputed") and not session.is_settled(probe)
        if writes(call) or probe.id not in session.observations
    ]
    held = None
    for probe in sorted(pending, key=lambda probe: not probe.forbidden):
        if held is None:
            sequence = CallSequence(session, f"for {probe.id}")
            held = maker.prepare(sequence, operation)
        attempt = sequence.aside(sequence.name)
        if probe.kind == "auth":
            moved, _ = bound(maker.types, call, held)
            same = (p for p in session.probe_plan.auth_probes(moved) if p.id == probe.id)
            seen = attempt.play(replace(next(same, probe), id=probe.retry_id))
        else:
            seen = maker.replay(attempt, probe, held)
        if writes(call) and is_served(seen.status):
            held = None
            if not probe.forbidden:
                reader.read_back(session, seen)
