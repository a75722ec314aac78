"""A contract as one document, with the way back to the files that it was written in."""

from dataclasses import dataclass

from contract_scoring.contract.pointers import Node
from contract_scoring.contract.reading import Source
from contract_scoring.errors import ContractError


@dataclass(frozen=True)
class BundledDocument:
    document: Node
    origins: dict[str, tuple[Source, str]]  # pointer in the document -> file and pointer there
    schemas: dict[str, Node]  # every schema, by pointer

    def origin(self, pointer: str) -> tuple[Source, str]:
        holder = pointer
        while holder not in self.origins:
            holder = holder.rpartition("/")[0] or "#"
        source, start = self.origins[holder]
        return source, start + pointer[len(holder) :]

    def error(self, pointer: str, message: str) -> ContractError:
        source, place = self.origin(pointer)
        return source.error(place, message)
