"""Changes to an API that its owner has accepted on purpose."""

from collections.abc import Sequence

from msgspec import Struct

from contract_scoring.verdict import ContractBreak

WHOLE_CONTRACT = "(whole contract)"  # the operation of an edit that belongs to no single one


class AcceptedChange(Struct, frozen=True):
    operation: str
    change: tuple[str, ...]  # drift classes, and effects of contract edits
    at: tuple[str, ...]  # locations in an exchange and pointers into the contract; none means any
    reason: str

    def covers(self, found: ContractBreak) -> bool:
        here = not self.at or found.at in self.at
        return self.operation == found.operation and found.change in self.change and here


def contract_break(
    accept: Sequence[AcceptedChange], operation: str | None, change: str, at: str
) -> ContractBreak:
    """With the reason of the first entry that accepts it, if any does."""
    found = ContractBreak(operation or WHOLE_CONTRACT, change, at)
    reason = next((entry.reason for entry in accept if entry.covers(found)), "")
    return ContractBreak(found.operation, change, at, reason)
