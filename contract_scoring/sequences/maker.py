"""Makes the records that a call needs, in the state that it needs them in."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from contract_scoring.contract import Operation
from contract_scoring.judging.call import Call, Place, leaves, write_call
from contract_scoring.judging.judge import is_served
from contract_scoring.probing.observations import Observation
from contract_scoring.probing.probes import Kind, Probe, freshened
from contract_scoring.probing.uniqueness import likely_unique, unique_candidates
from contract_scoring.sequences.record_types import (
    RecordType,
    RecordTypes,
    named_in,
    owner_of,
    shape_of,
    writes,
)
from contract_scoring.sequences.records import Held, Record, bound, carries, created_id
from contract_scoring.sequences.sequence import CallSequence
from contract_scoring.sequences.variants import likeness

MAX_DEPTH = 4  # of records that are made only for the sake of another
MAX_MISSES = 24  # further tries of one operation, with other values, that were not served


@dataclass(frozen=True)
class Action:
    name: str
    call: Call
    ends_state: bool = False  # its record is unlikely to be as it was


Way = tuple[Action, ...]  # from a new record to a state


@dataclass(frozen=True)
class _Prerequisite:
    """What was done to a new record before a call on it was served."""

    call: Call
    about: RecordType
    way: Way


@dataclass(frozen=True)
class _Variation:
    unique: tuple[Place, ...]  # the values that must differ from call to call
    new_references: bool  # the records that its body names are used up by it


class Maker:
    def __init__(self, types: RecordTypes) -> None:
        self.types = types
        self._prerequisites: dict[str, list[_Prerequisite]] = {}  # by operation
        self._variations: dict[str, list[_Variation]] = {}
        self._served: set[str] = set()
        self._shown: dict[str, set[str]] = {}  # by read: the names of the values to carry
        self._misses: Counter[str] = Counter()
        self._depth = 0

    def note_way(self, call: Call, about: RecordType, way: Way) -> None:
        self._prerequisites.setdefault(call.operation.key, []).append(
            _Prerequisite(call, about, way)
        )

    def way_to(self, call: Call, about: RecordType) -> Way:
        """The way after which the call most like this one was first served."""
        known = self._prerequisites.get(call.operation.key, ())
        own = (one for one in known if one.about is about)
        best = max(own, key=lambda one: likeness(call, one.call), default=None)
        return best.way if best else ()

    def create(self, sequence: CallSequence, wanted: RecordType, actions: Way = ()) -> Held | None:
        """A new record and those that it belongs to, after the actions. None if any is refused."""
        creator = wanted.creator
        if not creator or self._depth >= MAX_DEPTH or self._is_hopeless(creator.operation):
            return None
        self._depth += 1
        held = self.prepare(sequence, creator, apart_from=wanted)
        self.perform(sequence, creator, held, "usual", insist=True)
        made = wanted.path in held and all(
            is_served(self.perform(sequence, action.call, held, "usual").status)
            for action in actions
        )
        self._depth -= 1
        if wanted.path not in held:
            self._misses[creator.operation.key] += 1
        return held if made else None

    def prepare(
        self, sequence: CallSequence, call: Call, apart_from: RecordType | None = None
    ) -> Held:
        """New records for the call's path; empty where it must use those that it names."""
        named = [self.types.by_path[path] for path, _ in named_in(call.operation)]
        named = [one for one in named if one is not apart_from]
        if not named:
            return {}
        return self.create(sequence, named[-1], self.way_to(call, named[-1])) or {}

    def perform(
        self, sequence: CallSequence, call: Call, held: Held, kind: Kind, *, insist: bool = False
    ) -> Observation:
        """Send the call about the held records. Until its operation is known to be served, or with
        `insist`, a refusal is followed by other variations of it.
        """
        key = call.operation.key
        variations = self._variations_of(call)
        searching = insist or (key not in self._served and kind != "role")
        for number, variation in enumerate(variations):
            mine = held | self._referred(sequence, call, held) if variation.new_references else held
            self._catch_up(sequence, call, mine)
            seen = sequence.play(self._probe(sequence, call, mine, variation, kind))
            if is_served(seen.status):
                variations.insert(0, variations.pop(number))
                self._served.add(key)
                held |= mine
                self._learn(sequence, seen, held)
                break
            self._misses[key] += number > 0
            if not searching or (seen.status or 500) >= 500 or self._misses[key] >= MAX_MISSES:
                break
        return seen

    def replay(self, sequence: CallSequence, probe: Probe, held: Held) -> Observation:
        """Send a probe that was planned for another record."""
        assert probe.call
        base = self.types.calls[probe.operation.key]
        variation = self._variations_of(base)[0]
        mine = held | self._referred(sequence, base, held) if variation.new_references else held
        self._catch_up(sequence, base, mine)
        call, borrowed = bound(self.types, probe.call, mine, probe.place)
        request = write_call(call)
        moved = replace(probe, id=probe.retry_id, call=call, request=request, borrowed=borrowed)
        serial = sequence.session.serial(moved.id)
        seen = sequence.play(freshened(sequence.contract, moved, variation.unique, serial))
        if is_served(seen.status):
            self._learn(sequence, seen, held)
        return seen

    def _probe(
        self, sequence: CallSequence, call: Call, held: Held, variation: _Variation, kind: Kind
    ) -> Probe:
        call, borrowed = bound(self.types, call, held)
        probe = sequence.probe(call, borrowed, kind)
        unique = [place for place in variation.unique if place not in dict(borrowed)]
        return freshened(sequence.contract, probe, unique, sequence.session.serial(probe.id))

    def _catch_up(self, sequence: CallSequence, call: Call, held: Held) -> None:
        """Read the record first, where the call has to repeat its revision or the like."""
        if not writes(call) or not carries(call):
            return
        owner = owner_of(call.operation)
        same_path = "GET " + shape_of(call.operation).partition(" ")[2]
        read = self.types.by_path[owner].read if owner else None
        if read := read or self.types.by_route.get(same_path):
            record = held.setdefault(owner, Record())
            if record.is_current(self._shown.get(read.operation.key), sequence.history):
                return
            for (_, theirs), (_, ours) in zip(
                named_in(read.operation), named_in(call.operation), strict=False
            ):
                read = read.put(("path", theirs), call.at(("path", ours)))
            if is_served((seen := sequence.send(*bound(self.types, read, held))).status):
                record.learn(seen)
                self._shown[read.operation.key] = set(record.latest)

    def _learn(self, sequence: CallSequence, seen: Observation, held: Held) -> None:
        operation = seen.probe.operation
        owner = owner_of(operation)
        for made in self.types.created_by(operation):
            if found := created_id(sequence.contract, made, seen):
                held[owner := made.path] = Record(found)
        if owner in held:
            held[owner].learn(seen)

    def _referred(self, sequence: CallSequence, call: Call, held: Held) -> Held:
        made: Held = {}
        for path in self.types.references(call.operation):
            if path not in held:
                one = self.types.by_path[path]
                made |= self.create(sequence, one, self.way_to(call, one)) or {}
        return {path: record for path, record in made.items() if path not in held}

    def _variations_of(self, call: Call) -> list[_Variation]:
        operation = call.operation
        if operation.key not in self._variations:
            choices = [likely_unique(call), ()] if writes(call) else [()]
            if made := self.types.created_by(operation):
                dates = tuple(p for p, v in leaves(call.values) if re.match(r"\d{4}-\d\d-", str(v)))
                choices += [dates, choices[0] + dates, *unique_candidates(call)]
                own = dict(named_in(operation)).get(made[0].path)
                choices = [(("path", own), *one) for one in choices] if own else choices
            referred = (self.types.by_path[path] for path in self.types.references(operation))
            renewable = writes(call) and any(one.creator for one in referred)
            self._variations[operation.key] = [
                _Variation(unique, new)
                for unique in dict.fromkeys(choices)
                for new in (False, True)[: 1 + renewable]
            ]
        return self._variations[operation.key]

    def _is_hopeless(self, operation: Operation) -> bool:
        return self._misses[operation.key] >= MAX_MISSES and operation.key not in self._served
