"""The types of record that a contract's paths imply, and the operations that concern each."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from contract_scoring.contract import Contract, Operation
from contract_scoring.contract.operations import PLACEHOLDER
from contract_scoring.judging.call import Call, Place, leaves
from contract_scoring.probing.observations import Observation
from contract_scoring.probing.probes import READS
from contract_scoring.probing.resources import plain_name
from contract_scoring.sequences.links import addresses

_KEYS = "id", "uuid", "key", "slug", "code", "ref"


@dataclass
class RecordType:
    path: str  # such as "/orders/{}/lines/{}"
    parameter: str  # the name of its id
    creator: Call | None = None
    read: Call | None = None
    calls: list[Call] = field(default_factory=list)  # those that name one, other than its creator

    @property
    def collection(self) -> str:
        return self.path.rpartition("/")[0]


class RecordTypes:
    """`calls` has a request for each operation, by its key. `seen` shows where new records are."""

    def __init__(
        self, contract: Contract, calls: Mapping[str, Call], seen: Iterable[Observation]
    ) -> None:
        self.calls = calls
        self.by_route = {shape_of(call.operation): call for call in calls.values()}
        self.by_path: dict[str, RecordType] = {}
        for call in calls.values():
            for path, parameter in named_in(call.operation):
                self.by_path.setdefault(path, RecordType(path, parameter))
        self._by_field: dict[str, RecordType] = {}
        self._created: dict[str, list[RecordType]] = {}
        self._references: dict[str, dict[str, Place]] = {}
        makers = _makers(contract, calls, seen)
        for one in sorted(self.by_path.values(), key=lambda one: one.path.count("/")):
            one.read = self.by_route.get(f"GET {one.path}")
            one.creator = self._creator(one, makers)
            if one.creator:
                self._created.setdefault(one.creator.operation.key, []).append(one)
            for name in _field_names(one):
                self._by_field.setdefault(name, one)
        for key, call in calls.items():
            self._references[key] = self._find_references(call)
            owner = owner_of(call.operation)
            for path in filter(None, (owner, *self._references[key])):
                if self.by_path[path].creator is not call:
                    self.by_path[path].calls.append(call)

    def created_by(self, operation: Operation) -> list[RecordType]:
        return self._created.get(operation.key, [])

    def references(self, operation: Operation) -> dict[str, Place]:
        """Where its body or query names a record, by the path of the record's type."""
        return self._references.get(operation.key, {})

    def _creator(self, one: RecordType, makers: Mapping[str, Call]) -> Call | None:
        put = self.by_route.get(f"PUT {one.path}")
        return (
            self.by_route.get(f"POST {one.collection}")
            or makers.get(one.path)
            or (put if put and "201" in put.operation.responses else None)
            or makers.get(noun_of(one.path))
        )

    def _find_references(self, call: Call) -> dict[str, Place]:
        own = {path for path, _ in named_in(call.operation)}
        own |= {one.path for one in self.created_by(call.operation)}
        found: dict[str, Place] = {}
        for location in ("body", "query"):
            for place, value in leaves(call.at((location,)), (location,)):
                name = plain_name(field_name(place)).removesuffix("s")
                endings = (self._by_field.get(name[start:]) for start in range(len(name)))
                one = next(filter(None, endings), None)
                if one and one.path not in own and type(value) in (str, int):
                    found.setdefault(one.path, place)
        return found


def shape_of(operation: Operation) -> str:
    return operation.route.rstrip("/")


@lru_cache(maxsize=4096)
def named_in(operation: Operation) -> tuple[tuple[str, str], ...]:
    """The type and the parameter of each record that the path names, the outermost first."""
    return tuple(
        (PLACEHOLDER.sub("{}", operation.path[: found.end()]), found[1])
        for found in PLACEHOLDER.finditer(operation.path)
    )


def owner_of(operation: Operation) -> str:
    """The type of the last record that the path names; empty if it names none."""
    return named_in(operation)[-1][0] if named_in(operation) else ""


def noun_of(path: str) -> str:
    words = [step for step in path.split("/") if step and "{" not in step]
    return plain_name(words[-1]) if words else ""


def field_name(place: Place) -> str:
    return next(step for step in reversed(place) if isinstance(step, str))


def writes(call: Call) -> bool:
    return call.operation.method not in READS


def _makers(
    contract: Contract, calls: Mapping[str, Call], seen: Iterable[Observation]
) -> dict[str, Call]:
    """POSTs by the type that their answers point to, and by the last word of their path."""
    posts = {key: call for key, call in calls.items() if call.operation.method == "POST"}
    found = {noun_of(call.operation.path): call for call in posts.values()}
    targets = [
        (call, contract.operations[link.operation])
        for call in posts.values()
        for status in ("201", "202")
        if status in call.operation.responses
        for link in call.operation.responses[status].links
    ]
    first = {one.probe.operation.key: one for one in seen if one.status in (201, 202)}
    for key in filter(first.__contains__, posts):
        pointed = addresses(contract, first[key].exchange)
        targets += [(posts[key], address.operation) for address in pointed[:1]]
    for call, target in targets:
        if owner_of(target) and owner_of(target) not in dict(named_in(call.operation)):
            found[owner_of(target)] = call
    return {name: call for name, call in found.items() if name}


def _field_names(one: RecordType) -> Iterator[str]:
    """What a field that refers to such a record may be called."""
    noun = noun_of(one.path)
    for singular in {noun.removesuffix("s"), noun.removesuffix("es"), re.sub("ies$", "y", noun)}:
        yield from (singular + key for key in _KEYS if singular)
    if (own := plain_name(one.parameter)) not in (*_KEYS, "name", "number") and len(own) > 2:
        yield own
