"""Finds nodes by reference, and pointers by node."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from contract_scoring.contract.limits import MAX_CHAIN
from contract_scoring.contract.pointers import Node, child, lookup, target_of
from contract_scoring.errors import ContractError


class Index:
    def __init__(self, document: Node) -> None:
        self.document = document
        self.version = str(document.get("openapi"))
        self.unusable_patterns: dict[str, str] = {}  # each with the reason
        self.lenient: set[int] = set()  # the schemas that hold such a pattern, however deep
        self._targets: dict[str, Any] = {}
        self._pointers: dict[int, str] = {}
        pending: list[tuple[Any, str]] = [(document, "#")]
        while pending:
            node, pointer = pending.pop()
            self._pointers[id(node)] = pointer
            for key, value in node.items() if isinstance(node, dict) else enumerate(node):
                if isinstance(value, dict | list):
                    pending.append((value, child(pointer, key)))

    def place(self, node: Any, pointer: str) -> None:
        """Notes where a node that was made after reading comes from."""
        self._pointers[id(node)] = pointer

    def place_of(self, node: Any) -> str | None:
        return self._pointers.get(id(node))

    def target(self, reference: str) -> Any:
        if reference not in self._targets:
            self._targets[reference] = lookup(self.document, target_of(reference))
        return self._targets[reference]

    def resolve(self, node: Any) -> Any:
        for _ in range(MAX_CHAIN):
            if not (isinstance(node, dict) and isinstance(node.get("$ref"), str)):
                return node
            node = self.target(node["$ref"])
        raise CircularReference(self.pointer_of(node))

    def pointer_of(self, node: Any) -> str:
        """Empty for a node that is not in the document, unless it only joins nodes that are."""
        if id(node) in self._pointers:
            return self._pointers[id(node)]
        members = node.get("allOf", ()) if isinstance(node, dict) else ()
        return next(filter(None, map(self.pointer_of, members)), "")

    @cached_property
    def used(self) -> set[int]:
        """The ids of the mappings and lists that an operation or a webhook leads to."""
        used: set[int] = set()
        pending: list[Any] = [self.document.get("paths"), self.document.get("webhooks")]
        while pending:
            node = pending.pop()
            if isinstance(node, dict | list) and id(node) not in used:
                used.add(id(node))
                pending += node.values() if isinstance(node, dict) else node
                if isinstance(node, dict) and str(node.get("$ref")).startswith("#/"):
                    with suppress(LookupError):  # an example may hold any key
                        pending.append(self.target(node["$ref"]))
        return used


class CircularReference(ContractError):
    """Holds the pointer. Loading finds every such reference, and says where it is."""
