"""Equality of the parts whose changes are not classified: callbacks, webhooks and encodings."""

from typing import Any

from contract_scoring.comparison.keywords import WORDING, changed_keys
from contract_scoring.comparison.schemas import SchemaComparer
from contract_scoring.contract import Contract, Direction
from contract_scoring.contract.grammar import PARTS
from contract_scoring.contract.pointers import Node

_DIRECTIONS: tuple[Direction, ...] = ("request", "response")


class Comparers:
    """What one comparison shares between operations."""

    def __init__(self, base: Contract, revision: Contract) -> None:
        self.base, self.revision = base, revision
        self.schemas = {way: SchemaComparer(base, revision, way) for way in _DIRECTIONS}

    def same_map(self, kind: str, old: Node, new: Node) -> bool:
        return old.keys() == new.keys() and all(self.same(kind, old[k], new[k]) for k in old)

    def same(self, kind: str, old: Any, new: Any) -> bool:
        """Whether two parts of this kind differ in wording and references at most."""
        pending, seen = [(kind, old, new)], set()
        while pending:
            kind, old, new = pending.pop()
            if kind == "schema":
                if any(one.differences(old, new, "#") for one in self.schemas.values()):
                    return False
                continue
            old, new = self.base.resolve(old), self.revision.resolve(new)
            if (id(old), id(new)) not in seen:
                seen.add((id(old), id(new)))
                inner = _inner_parts(kind, old, new)
                if inner is None:
                    return False
                pending += inner
        return True


def _inner_parts(kind: str, old: Node, new: Node) -> list[tuple[str, Any, Any]] | None:
    """The pairs of parts inside two parts, or None where they already differ."""
    table = PARTS.get(kind, {})
    fields = {
        name: part
        for name in old | new
        if name not in WORDING and not name.startswith("x-")
        if (part := table.get(name, table.get("*")))
    }
    if changed_keys(old, new, frozenset(fields)):
        return None
    inner = []
    for name, (shape, inner_kind) in fields.items():
        if name not in old or name not in new:
            return None
        ours, theirs = (
            {0: value} if shape == "one" else dict(enumerate(value)) if shape == "list" else value
            for value in (old[name], new[name])
        )
        if ours.keys() != theirs.keys():
            return None
        inner += [(inner_kind, ours[key], theirs[key]) for key in ours]
    return inner
