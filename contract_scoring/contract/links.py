"""The links from a response to the operations that may follow it."""

from dataclasses import dataclass
from typing import Any

from contract_scoring.contract.index import Index
from contract_scoring.contract.pointers import Node, target_of


@dataclass(frozen=True, eq=False)
class Link:
    name: str
    operation: str  # the target's key: "GET /books/{id}"
    parameters: dict[str, Any]  # as written: constants and runtime expressions
    request_body: Any  # as written; None where the link gives none
    pointer: str


class LinkReader:
    def __init__(self, index: Index, operations: dict[str, Node]) -> None:
        self._index = index
        self._by_pointer = {index.pointer_of(node): key for key, node in operations.items()}
        self._by_id = {
            str(node["operationId"]): key
            for key, node in reversed(operations.items())
            if "operationId" in node
        }

    def of(self, response: Node) -> tuple[Link, ...]:
        """Those whose target is an operation of this contract."""
        nodes = {name: self._index.resolve(one) for name, one in response.get("links", {}).items()}
        return tuple(
            Link(
                name,
                target,
                node["parameters"] if isinstance(node.get("parameters"), dict) else {},
                node.get("requestBody"),
                self._index.pointer_of(node),
            )
            for name, node in nodes.items()
            if (target := self._target(node))
        )

    def _target(self, link: Node) -> str | None:
        if "operationId" in link:
            return self._by_id.get(str(link["operationId"]))
        return self._by_pointer.get(target_of(str(link.get("operationRef"))))
