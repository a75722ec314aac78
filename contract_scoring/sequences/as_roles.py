"""Calls each operation as each role."""

from contract_scoring.contract import Contract
from contract_scoring.credentials import as_caller
from contract_scoring.judging.call import Call, read_call, write_call
from contract_scoring.judging.judge import is_served
from contract_scoring.probing.roles import Role
from contract_scoring.probing.session import Session
from contract_scoring.sequences.links import follow
from contract_scoring.sequences.maker import Maker
from contract_scoring.sequences.paging import may_have_pages, read_pages, with_size
from contract_scoring.sequences.record_types import owner_of, writes
from contract_scoring.sequences.sequence import CallSequence

ANONYMOUS = Role("nobody", {})


def call_as_each_role(session: Session, maker: Maker, call: Call, label: str = "") -> None:
    """A write gets a new record, which the next role may use too unless this one was served."""
    contract, operation = session.probe_plan.published, call.operation
    optional = [ANONYMOUS] if any(operation.security) and not operation.secured else []
    held = None
    for role in (*session.probe_plan.roles, *optional):
        theirs = _as(contract, call, role)
        if write_call(theirs) == write_call(call):
            continue
        name = f"{label} as {role.name}".lstrip()
        if held is None:
            sequence = CallSequence(session, f"for {operation.key} {name}")
            is_new = writes(call) or owner_of(operation)
            held = maker.prepare(sequence, call) if is_new else {}
        attempt = sequence.aside(name)
        seen = maker.perform(attempt, theirs, held, "role")
        if writes(call) and is_served(seen.status):
            held = None
            follow(attempt, seen, maker.types.calls)
        elif not writes(call) and (held or may_have_pages(call)):
            stored = CallSequence(session, f"{name}, of stored records", ())
            read_pages(stored, with_size(contract, theirs), to_empty=False)


def _as(contract: Contract, call: Call, role: Role) -> Call:
    request = as_caller(write_call(call), contract, call.operation, role.credentials)
    return read_call(contract, call.operation, request)
