"""The reads that show what a write did."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from contract_scoring.exchange import header
from contract_scoring.judging.call import Call, read_call
from contract_scoring.judging.judge import is_served
from contract_scoring.probing.borrowing import Borrowed
from contract_scoring.probing.observations import Observation
from contract_scoring.probing.probes import Kind
from contract_scoring.probing.resources import plain_name
from contract_scoring.probing.session import Session
from contract_scoring.sequences.links import follow, values_in
from contract_scoring.sequences.paging import read_pages, with_size
from contract_scoring.sequences.record_types import (
    RecordType,
    RecordTypes,
    named_in,
    noun_of,
    owner_of,
    shape_of,
    writes,
)
from contract_scoring.sequences.records import Held, Record, bound, created_id
from contract_scoring.sequences.sequence import CallSequence
from contract_scoring.sequences.variants import without_credentials

MAX_SUMMARIES = 4
_ABOUT_THE_SERVER = {"health", "healthz", "ping", "ready", "version"}


class Reader:
    def __init__(self, types: RecordTypes) -> None:
        self._types = types
        self._followed: set[tuple[str, str]] = set()
        plain = [c for c in types.calls.values() if c.operation.method == "GET"]
        plain = [call for call in plain if not named_in(call.operation)]
        self._lists: dict[str, list[Call]] = {}
        for call in plain:
            self._lists.setdefault(noun_of(call.operation.path), []).append(call)
        nouns = {noun_of(path) for path in types.by_path} | _ABOUT_THE_SERVER
        # Such as a search or a report, in which any record may show.
        self._summaries = [c for c in plain if noun_of(c.operation.path) not in nouns]

    def record(self, sequence: CallSequence, about: RecordType, held: Held, kind: Kind) -> None:
        """The record itself."""
        if about.read and about.path in held:
            sequence.aside(sequence.name).send(*bound(self._types, about.read, held), kind)

    def everything(
        self,
        sequence: CallSequence,
        about: Iterable[RecordType],
        held: Held,
        kind: Kind,
        *,
        with_lists: bool = True,
    ) -> None:
        """Each read of these records, and the lists in which they or their parts may be."""
        calls = {c.operation.key: c for one in about for c in self._reads(sequence, one)}
        for call in (call for call in calls.values() if with_lists or named_in(call.operation)):
            aside = sequence.aside(sequence.name)
            if shape_of(call.operation) == f"GET {owner_of(call.operation)}":
                seen = aside.send(*bound(self._types, call, held), kind)
                self._look_up(aside, seen)
            else:
                seen = self.pages(aside, call, held)[0]
            if seen.probe.borrowed:
                self.onwards(aside, seen)

    def pages(self, sequence: CallSequence, call: Call, held: Held) -> list[Observation]:
        large = with_size(sequence.contract, call)
        return read_pages(sequence, *bound(self._types, large, held), to_empty=False)

    def onwards(self, sequence: CallSequence, seen: Observation) -> None:
        """What an answer points to, and the same read on condition that it has changed."""
        key, call = (sequence.name, seen.probe.operation.key), seen.probe.call
        if key in self._followed or not is_served(seen.status):
            return
        self._followed.add(key)
        follow(sequence, seen, self._types.calls)
        etag = header(seen.exchange.response.headers, "etag")
        if etag and call and not writes(call) and "304" in call.operation.responses:
            place = ("header", "if-none-match")
            borrowed = (place, Borrowed(etag, seen.exchange, ("header", "etag")))
            aside = sequence.aside(f"{sequence.name}, if changed")
            conditional = call.put(place, etag), (*seen.probe.borrowed, borrowed)
            aside.send(*conditional)
            if ("", key[1]) not in self._followed:
                self._followed.add(("", key[1]))
                without_credentials(aside, *conditional)

    def read_back(self, session: Session, seen: Observation) -> None:
        """After a write with an unusual value, which may be stored and break what shows it."""
        contract, operation = session.probe_plan.published, seen.probe.operation
        name = f"after {seen.probe.id}"
        sequence = CallSequence(session, name, (*seen.history, seen))
        call = read_call(contract, operation, seen.exchange.request)
        held = {
            path: Record(Borrowed(call.at(("path", parameter)), seen.exchange, ()))
            for path, parameter in named_in(operation)
        }
        for place, borrowed in seen.probe.borrowed:
            for path, parameter in named_in(operation):
                if place == ("path", parameter):
                    held[path] = Record(borrowed)
        shown = owner_of(operation)
        seen = replace(seen, probe=replace(seen.probe, call=call))
        for made in self._types.created_by(operation):
            if found := created_id(contract, made, seen):
                held[shown := made.path] = Record(found)
        path = shape_of(operation).partition(" ")[2]
        routes = dict.fromkeys([shown, path, shown.rpartition("/")[0]])
        reads = filter(None, (self._types.by_route.get(f"GET {route}") for route in routes))
        # A value at a bound is an ordinary one, for which the list need not be read too.
        for read in list(reads)[: 1 if seen.probe.label.startswith("at ") else 2]:
            read, borrowings = bound(self._types, with_size(contract, read), held)
            sequence.aside(name).send(read, borrowings)

    def _look_up(self, sequence: CallSequence, seen: Observation) -> None:
        """The same record by another of its keys, such as a slug or a tracking code."""
        if not is_served(seen.status):
            return
        fields = {
            plain_name(str(place[1])): Borrowed(value, seen.exchange, place)
            for place, value in values_in(seen.exchange)
            if place[0] == "body" and len(place) == 2 and isinstance(value, str) and value
        }
        for one in self._types.by_path.values():
            key = fields.get(plain_name(one.parameter))
            is_plain = one.path.count("{") == 1 and not one.creator
            if key and one.read and is_plain and one.path != owner_of(seen.probe.operation):
                place = ("path", dict(named_in(one.read.operation))[one.path])
                sequence.aside(sequence.name).send(one.read.put(place, key.value), ((place, key),))

    def _reads(self, sequence: CallSequence, about: RecordType) -> Iterator[Call]:
        yield from (call for call in about.calls if call.operation.method == "GET")
        if own := self._types.by_route.get(f"GET {about.collection}"):
            yield own
        written = (one.probe for one in sequence.history if one.probe.writes and one.succeeded)
        paths = [about.path, *(probe.operation.path for probe in written)]
        for noun in dict.fromkeys(map(noun_of, paths)):
            yield from self._lists.get(noun, ())
        yield from self._summaries[:MAX_SUMMARIES]
