"""Calls that are sent in order, each of which may rest on the earlier answers."""

from contract_scoring.judging.call import Call, write_call
from contract_scoring.probing.borrowing import Borrowings
from contract_scoring.probing.observations import Observation
from contract_scoring.probing.probes import Kind, Probe
from contract_scoring.probing.session import Session


class CallSequence:
    """Beginning one deletes what the one before it created."""

    def __init__(
        self, session: Session, name: str, history: tuple[Observation, ...] | None = None
    ) -> None:
        if history is None:
            session.clean_up()
        self.session, self.name = session, name
        self.history = history or ()
        self.contract = session.probe_plan.published

    def send(self, call: Call, borrowed: Borrowings = (), kind: Kind = "step") -> Observation:
        return self.play(self.probe(call, borrowed, kind))

    def probe(self, call: Call, borrowed: Borrowings, kind: Kind) -> Probe:
        name = self.session.unused_id(f"{call.operation.key} {self.name}")
        return Probe(name, kind, call.operation, write_call(call), call=call, borrowed=borrowed)

    def play(self, probe: Probe) -> Observation:
        seen = self.session.step(probe, self.history)
        self.history += (seen,)
        return seen

    def aside(self, name: str) -> "CallSequence":
        """For reads, which rest on the calls so far and leave nothing that later ones need."""
        return CallSequence(self.session, name, self.history)
