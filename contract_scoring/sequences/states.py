"""Takes new records through their states, and tries every operation in each."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from contract_scoring.judging.call import Call
from contract_scoring.judging.judge import is_served
from contract_scoring.judging.shape import Shape
from contract_scoring.probing.observations import Observation
from contract_scoring.probing.probes import Kind, Probe
from contract_scoring.probing.session import Session
from contract_scoring.sequences.maker import Action, Maker, Way
from contract_scoring.sequences.reading import Reader
from contract_scoring.sequences.record_types import RecordType, owner_of, shape_of, writes
from contract_scoring.sequences.records import Held
from contract_scoring.sequences.sequence import CallSequence
from contract_scoring.sequences.variants import alternatives

MAX_ACTIONS = 16  # on one type of record
MAX_VALUES = 5  # of one field that sets a state
REPEATS = 6
_STATE = re.compile(
    r"stat(us|e)|stage|phase|decision|outcome|action|transition|event$|^to$|visib|activ|archiv"
    r"|enabl|lock|publi|clos|approv",
    re.I,
)


class StateExplorer:
    """Each write is followed by every operation on its record, once, by the shortest way to it."""

    def __init__(
        self, session: Session, maker: Maker, reader: Reader, probes: Mapping[str, Sequence[Probe]]
    ) -> None:
        """`probes` are by operation."""
        self._probes = probes
        self._session, self._maker, self._reader = session, maker, reader
        self._types = maker.types
        self._reported: set[tuple[str, str]] = set()

    def explore(self, about: RecordType) -> list[Way]:
        """The ways that were found; none if no record could be made."""
        actions = sorted(self._actions(about), key=lambda a: _removes(a, about))
        for action in actions[MAX_ACTIONS:]:
            self._session.unsettled[f"{action.name} in each state"] = "over the limit of actions"
        ways: list[Way] = [()]
        for way in ways:
            reached = {one[-1].name for one in ways if one}
            if (served := self._try_each(about, way, actions[:MAX_ACTIONS], reached)) is None:
                if not way:
                    return []
            elif not (way and _removes(way[-1], about)):
                for action in (action for action in served if action.name not in reached):
                    ways.append((*way, action))
                    self._maker.note_way(action.call, about, way)
        return ways

    def repeat(self, call: Call) -> None:
        """The same write: once to the byte, and then as often as it is served."""
        sequence = CallSequence(self._session, "repeated")
        held = self._maker.prepare(sequence, call)
        seen = self._maker.perform(sequence, call, held, "step")
        if not is_served(seen.status):
            return
        self._reader.onwards(sequence, seen)
        again = self._session.unused_id(f"{call.operation.key} repeated to the byte")
        sequence.play(replace(seen.probe, id=again))
        for _ in range(REPEATS - 2):
            if not is_served(self._maker.perform(sequence, call, held, "step").status):
                break
        paths = [
            owner_of(call.operation),
            *(t.path for t in self._types.created_by(call.operation)),
        ]
        about = [self._types.by_path[path] for path in paths if path]
        sequence.name = f"after {call.operation.key} repeated"
        self._reader.everything(sequence, about, held, "step")

    def outlive(self, parent: RecordType, child: RecordType, way: Way) -> None:
        """A child, after its parent has changed state or gone."""
        assert child.creator
        sequence = CallSequence(self._session, f"after {child.creator.operation.key}, {_said(way)}")
        first = self._maker.way_to(child.creator, parent)
        rest = [action for action in way if action not in first]
        held = self._maker.create(sequence, parent, (*first, Action("", child.creator), *rest))
        if held is None or child.path not in held or not rest:
            return
        self._reader.everything(sequence, [child], held, "step")
        for action in sorted(self._actions(child), key=lambda a: _removes(a, child)):
            self._maker.perform(sequence, action.call, held, "step")

    def _try_each(
        self, about: RecordType, way: Way, actions: list[Action], reached: set[str]
    ) -> list[Action] | None:
        """Those that are served. A record is used again while it is likely to be in that state."""
        if not (start := self._begin(about, way)):
            return None
        sequence, held = start
        is_gone = bool(way) and _removes(way[-1], about)
        self._reader.onwards(sequence, sequence.history[-1])
        self._reader.everything(sequence, [about], held, "step" if is_gone else "usual")
        if way:  # a parent may show what was done to its child, in a total or a log
            parents = [self._types.by_path[path] for path in held if path not in ("", about.path)]
            self._reader.everything(sequence, parents[-1:], held, "step", with_lists=False)
        self._note_reads(sequence, about, way)
        served: list[Action] = []
        since: list[Action] = []
        for action in actions:
            if since and not is_gone and (since[-1].ends_state or _removes(action, about)):
                if not (start := self._begin(about, way)):
                    break
                (sequence, held), since = start, []
            kind: Kind = "step" if since or is_gone or action.name in reached else "usual"
            seen = self._act(
                sequence, about, action, held, kind, read_after=bool(way) and not is_gone
            )
            if since and self._is_news(seen) and (alone := self._begin(about, way)):
                (sequence, held), since = alone, []
                seen = self._act(sequence, about, action, held, "step", read_after=False)
            if is_served(seen.status):
                served.append(action)
                since.append(action)
        return served

    def _act(
        self,
        sequence: CallSequence,
        about: RecordType,
        action: Action,
        held: Held,
        kind: Kind,
        *,
        read_after: bool,
    ) -> Observation:
        seen = self._maker.perform(sequence, action.call, held, kind)
        if is_served(seen.status) and read_after:
            then = sequence.aside(f"{sequence.name}, {action.name}")
            if _removes(action, about):
                self._reader.everything(then, [about], held, "step")
            else:
                self._reader.record(then, about, held, "step")
        return seen

    def _begin(self, about: RecordType, way: Way) -> tuple[CallSequence, Held] | None:
        assert about.creator
        name = ", ".join(filter(None, (f"after {about.creator.operation.key}", _said(way))))
        sequence = CallSequence(self._session, name)
        held = self._maker.create(sequence, about, way)
        return None if held is None else (sequence, held)

    def _note_reads(self, sequence: CallSequence, about: RecordType, way: Way) -> None:
        for call in about.calls:
            seen = self._session.observations.get(f"{call.operation.key} {sequence.name}")
            if not writes(call) and seen and seen.succeeded:
                self._maker.note_way(call, about, way)

    def _is_news(self, seen: Observation) -> bool:
        """A first sight of a violation, which is worth seeing again after fewer calls."""
        causes = {(violation.operation, violation.cause) for violation in seen.violations}
        is_news = not causes <= self._reported
        self._reported |= causes
        return is_news

    def _actions(self, about: RecordType) -> Iterator[Action]:
        for call in filter(writes, about.calls):
            operation = call.operation
            is_own = owner_of(operation) == about.path
            forms = [Action(operation.key, call, ends_state=True)]
            for probe in alternatives(self._probes[operation.key]):
                if is_own and probe.call and probe.place == ("body",):
                    forms.append(Action(f"{operation.key} {probe.label}", probe.call, True))
            moves = [move for form in forms for move in self._moves(form)] if is_own else []
            is_part = operation.method == "POST" and operation.path.rstrip("/").endswith("s")
            may_move = not is_part or bool(moves or forms[1:])
            ends = not is_own or (operation.method in ("POST", "DELETE") and may_move)
            yield from (replace(forms[0], ends_state=ends), *forms[1:], *moves)

    def _moves(self, form: Action) -> Iterator[Action]:
        """With each other value of a field that sets a state."""
        call, body = form.call, form.call.at(("body",))
        if not isinstance(body, dict) or not call.media:
            return
        contract = self._session.probe_plan.published
        shape = Shape(contract, "request", call.media.schema).fitted(body)
        for name in filter(_STATE.search, shape.names):
            field = shape.field(name)
            values = field.get("enum") or ((True, False) if field.may_be("boolean") else ())
            for value in values[:MAX_VALUES]:
                if value != body.get(name) and shape.accepts(body | {name: value}):
                    changed = call.put(("body", name), value)
                    yield Action(f"{form.name} with {name} {value}", changed, True)


def _removes(action: Action, about: RecordType) -> bool:
    return shape_of(action.call.operation) == f"DELETE {about.path}"


def _said(way: Way) -> str:
    return ", ".join(action.name for action in way)
