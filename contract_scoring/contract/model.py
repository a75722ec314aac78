"""A loaded contract."""

from functools import cached_property
from typing import Any

from contract_scoring.contract.bundled import BundledDocument
from contract_scoring.contract.dialect import Direction
from contract_scoring.contract.flattening import Flat, Flattener
from contract_scoring.contract.gaps import find_gaps
from contract_scoring.contract.index import Index
from contract_scoring.contract.operations import PLACEHOLDER, Operation, base_paths, read_operations
from contract_scoring.contract.pointers import Node, Schema, lookup
from contract_scoring.contract.routing import Router
from contract_scoring.contract.validation import SchemaError, Validators


class Contract:
    """Made by `load_contract` or `parse_contract`. Shared between callers: change nothing in it."""

    def __init__(self, bundle: BundledDocument, index: Index) -> None:
        self._bundle, self._index = bundle, index
        self.flattener = Flattener(index)
        self._validators = Validators(index, self.flattener)
        self.document: Node = bundle.document
        self.schema_count: int = len(bundle.schemas)
        self.version: str = index.version
        self.base_path: str = base_paths(self.document.get("servers", []))[0]
        schemes = self.document.get("components", {}).get("securitySchemes", {})
        self.security_schemes: dict[str, Node] = {
            name: index.resolve(scheme) for name, scheme in schemes.items()
        }
        self.operations: dict[str, Operation] = {
            operation.key: operation for operation in read_operations(index, self.flattener)
        }
        self.by_route: dict[str, Operation] = {}
        for operation in self.operations.values():
            self.by_route.setdefault(operation.route, operation)

    @cached_property
    def unchecked(self) -> tuple[str, ...]:
        """What the contract promises that is not checked, each with its file, line and reason."""
        gaps = find_gaps(self._index, self._bundle.schemas, self.operations.values())
        return tuple(dict.fromkeys("{}:{}: {}".format(*self.locate(at), why) for at, why in gaps))

    @cached_property
    def deletes(self) -> dict[str, list[tuple[Operation, str]]]:
        """Each DELETE of one record, with its last parameter, by its collection's POST route."""
        found: dict[str, list[tuple[Operation, str]]] = {}
        for operation in self.operations.values():
            parent, _, last = operation.path.rstrip("/").rpartition("/")
            if operation.method == "DELETE" and (name := PLACEHOLDER.fullmatch(last)):
                route = PLACEHOLDER.sub("{}", f"POST {parent}")
                found.setdefault(route, []).append((operation, name[1]))
        return found

    def enforces(self, pattern: str) -> bool:
        return pattern not in self._index.unusable_patterns

    def match(self, method: str, url_path: str) -> tuple[Operation, dict[str, str]] | None:
        """The operation for a path as sent, base path included, and its decoded parameters."""
        return self._router.match(method, url_path)

    def resolve(self, node: Any) -> Any:
        """What a `$ref` finally names. For a schema use `flatten`, which keeps the siblings."""
        return self._index.resolve(node)

    def flatten(self, schema: Schema) -> Flat:
        return self.flattener.flatten(schema)

    def join(self, *schemas: Schema) -> Schema:
        """A schema that demands all of these."""
        return self.flattener.join(*schemas)

    def errors(self, schema: Schema, value: Any, direction: Direction) -> list[SchemaError]:
        """Each schema object is compiled once and kept, so pass the same object each time."""
        return self._validators.errors(schema, value, direction)

    def accepts(self, schema: Schema, value: Any, direction: Direction) -> bool:
        """Whether it has no `errors`, which takes far less time than finding them."""
        return self._validators.accepts(schema, value, direction)

    def pointer_of(self, node: Any) -> str:
        """Where a mapping or list of `document` is; empty for any other."""
        return self._index.pointer_of(node)

    def at(self, pointer: str) -> Any:
        """Raises LookupError where nothing is there."""
        return lookup(self.document, pointer)

    def locate(self, pointer: str) -> tuple[str, int]:
        """The file and line of a pointer, or of the nearest thing that holds it."""
        source, place = self._bundle.origin(pointer)
        return source.name, source.line(place)

    @cached_property
    def _router(self) -> Router:
        return Router(self.operations.values())
