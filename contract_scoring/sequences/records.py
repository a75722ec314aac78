"""A record that a sequence holds, and how its id and latest values get into the next call."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from contract_scoring.contract import Contract
from contract_scoring.judging.call import ABSENT, Call, Place, leaves, place_of
from contract_scoring.probing.borrowing import Borrowed, Borrowings
from contract_scoring.probing.observations import Observation
from contract_scoring.probing.resources import key_of, plain_name
from contract_scoring.sequences.links import addresses, linked_values, values_in
from contract_scoring.sequences.record_types import RecordType, RecordTypes, field_name, named_in

# A request repeats one of these from the last answer, to show that it has seen it.
_CARRIED = re.compile(r"(revision|version|etag|rev|token|nonce|updatedat|confirmationcode)$")
_CONDITIONS = {"if-match": "etag", "if-unmodified-since": "lastmodified"}


@dataclass
class Record:
    id: Borrowed | None = None  # None for one that was there already, which each call names itself
    latest: dict[str, Borrowed] = field(default_factory=dict)

    def learn(self, seen: Observation) -> None:
        found = [(place, value) for place, value in values_in(seen.exchange) if len(place) < 4]
        for place, value in sorted(found, key=lambda pair: -len(pair[0])):
            name = plain_name(str(place[-1]))
            if value is not None and (_CARRIED.search(name) or name == "lastmodified"):
                self.latest[name] = Borrowed(value, seen.exchange, place)

    def is_current(self, names: set[str] | None, history: Sequence[Observation]) -> bool:
        """Whether it has each of these values from the last write, or from a call after it."""
        written = [at for at, one in enumerate(history) if one.probe.writes and one.succeeded]
        since = [one.exchange for one in history[written[-1] :]] if written else []
        return names is not None and all(
            name in self.latest and any(self.latest[name].source is one for one in since)
            for name in names
        )


Held = dict[str, Record]  # by the path of the type


def bound(
    types: RecordTypes, call: Call, held: Held, spared: Place = ()
) -> tuple[Call, Borrowings]:
    """The call about the held records. What is at `spared` stays, since a probe is about it."""
    operation = call.operation
    places: dict[str, Place] = {path: ("path", name) for path, name in named_in(operation)}
    places = types.references(operation) | places
    records = [(held[path], place) for path, place in places.items() if path in held]
    wanted = {place: record.id for record, place in records if record.id}
    latest = dict(held[""].latest) if "" in held else {}
    for record, _ in records:
        latest |= record.latest
    if latest and (operation.method != "GET" or "" not in held):
        wanted = _carried(call, latest) | wanted
    borrowed = []
    for place, value in wanted.items():
        now = call.at(place)
        is_spared = spared and place[: len(spared)] == spared
        if not is_spared and (now is not ABSENT or place[0] == "header"):
            call = call.put(place, _like(now, value.value))
            borrowed.append((place, value))
    return call, tuple(pair for pair in borrowed if pair[1].place)


def carries(call: Call) -> bool:
    """Whether it may need a value from an earlier answer."""
    names = [field_name(place) for place, _ in leaves(call.values)]
    return any(name in _CONDITIONS or _CARRIED.search(plain_name(name)) for name in names)


def created_id(contract: Contract, made: RecordType, seen: Observation) -> Borrowed | None:
    """From the address that the answer gives, a link, its body, or else the request."""
    exchange, call = seen.exchange, seen.probe.call
    assert call
    if own := dict(named_in(call.operation)).get(made.path):
        return Borrowed(call.at(("path", own)), exchange, ()) if seen.status == 201 else None
    shallow = [(p, v) for p, v in values_in(exchange) if p[0] == "body" and 1 < len(p) < 4]
    shallow.sort(key=lambda pair: (len(pair[0]), str(pair[0][-1]).lower() != "id"))
    for address in addresses(contract, exchange):
        matched = contract.match("GET", address.target)
        name = dict(named_in(address.operation)).get(made.path)
        if matched and name and "[]" not in address.relation:
            key = matched[1][name]
            same = (place for place, value in shallow if str(value) == key)
            return Borrowed(key, exchange, next(same, address.origin.place))
    spec = call.operation.response_for(seen.status or 0)
    for link in spec.links if spec else ():
        target = contract.operations[link.operation]
        place = ("path", dict(named_in(target)).get(made.path, ""))
        if linked := linked_values(seen, link, target).get(place):
            return linked
    for parent in dict.fromkeys(place[:-1] for place, _ in shallow):
        fields = {str(p[-1]): value for p, value in shallow if p[:-1] == parent}
        if (found := key_of(fields, made.parameter)) is not None:
            at = next(p for p, value in shallow if p[:-1] == parent and value == found)
            return Borrowed(found, exchange, at)
    body = call.at(("body",))
    chosen = key_of(body, made.parameter) if isinstance(body, dict) else None
    return None if chosen is None else Borrowed(chosen, exchange, ())


def _carried(call: Call, latest: dict[str, Borrowed]) -> dict[Place, Borrowed]:
    found: dict[Place, Borrowed] = {}
    for location in ("query", "header", "body"):
        for place, value in leaves(call.at((location,)), (location,)):
            name = plain_name(field_name(place))
            ending = next(
                (key for key in (name, *latest) if key in latest and name.endswith(key)), ""
            )
            if ending and len(place) == 2 and value is not None and _is_declared(call, place):
                found[place] = latest[ending]
    for name, source in _CONDITIONS.items():
        place = ("header", name)
        if call.at(place) is ABSENT:
            continue
        if source in latest:
            found[place] = latest[source]
        elif number := latest.get("revision") or latest.get("version"):
            text = re.sub(r"\d+", str(number.value), str(call.at(place)), count=1)
            found[place] = Borrowed(text, number.source, ())
    return found


def _is_declared(call: Call, place: Place) -> bool:
    """Which a credential is not."""
    return place[0] == "body" or any(place_of(one) == place for one in call.operation.parameters)


def _like(old: Any, new: Any) -> Any:
    if type(old) is int and isinstance(new, str) and new.isascii() and new.isdecimal():
        return int(new)
    return str(new) if isinstance(old, str) else new
