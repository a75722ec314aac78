"""The order of the sequences. They follow the single probes, so they cannot disturb those."""

from collections.abc import Callable, Sequence
from functools import partial

from contract_scoring.judging.call import Call, place_name
from contract_scoring.probing.guesses import guesses
from contract_scoring.probing.observations import Observation
from contract_scoring.probing.probes import Probe
from contract_scoring.probing.session import Session
from contract_scoring.sequences.as_roles import call_as_each_role
from contract_scoring.sequences.maker import Maker, Way
from contract_scoring.sequences.paging import (
    may_have_pages,
    read_pages,
    read_pages_of_each_size,
    with_size,
)
from contract_scoring.sequences.reading import Reader
from contract_scoring.sequences.record_types import RecordType, RecordTypes, shape_of, writes
from contract_scoring.sequences.retries import retry_unsettled
from contract_scoring.sequences.sequence import CallSequence
from contract_scoring.sequences.states import StateExplorer
from contract_scoring.sequences.variants import alternatives, with_options, without_credentials

PAGE_FILL = 26  # records that are added to a list of one page, to get a second


def reader_of_writes(session: Session) -> Callable[[Observation], None]:
    """Reads what a single probe has written, by the operations that are known so far."""
    return partial(Reader(_record_types(session)).read_back, session)


def run_sequences(session: Session) -> None:
    session.recover()
    types = _record_types(session)
    maker, reader = Maker(types), Reader(types)
    planned = {plan.base.operation.key: plan.probes for plan in session.probe_plan.plans}
    for key, call in types.calls.items():
        if key not in planned:
            planned[key] = session.probe_plan.plan_for([call]).probes
    explorer = StateExplorer(session, maker, reader, planned)
    for call in types.calls.values():
        if call.operation.method == "GET":
            _read_through(session, maker, reader, call)
            _read_with_options(session, call, planned[call.operation.key])
    creatable = [one for one in types.by_path.values() if one.creator]
    ways = {one.path: explorer.explore(one) for one in sorted(creatable, key=partial(_rank, types))}
    for parent in creatable:
        _outlive(explorer, types, parent, ways[parent.path])
    for path in (path for path in types.by_path if not ways.get(path)):
        session.unsettled[f"sequences on a new {path}"] = "no such record could be created"
    for key, call in types.calls.items():
        if writes(call) and call.operation.method != "DELETE":
            explorer.repeat(call)
        retry_unsettled(session, maker, reader, call, planned[key])
        call_as_each_role(session, maker, call)
        for probe in alternatives(planned[key]):
            assert probe.call
            call_as_each_role(session, maker, probe.call, probe.label)
    session.clean_up()


def _record_types(session: Session) -> RecordTypes:
    """Each operation's call is its example's, else one that was served, else the best guess."""
    plan = session.probe_plan
    calls = {one.base.operation.key: one.base for one in plan.plans}
    guessed = (seen for seen in session.observations.values() if seen.probe.kind == "guess")
    for seen in guessed:
        if seen.probe.call and seen.succeeded:
            calls.setdefault(seen.probe.operation.key, seen.probe.call)
    for operation in plan.unexampled:
        if operation.key not in calls:
            best = guesses(plan.published, operation, plan.credentials, session.resources)[:1]
            calls |= {call.operation.key: call for call in best}
    ordered = {key: calls[key] for key in plan.published.operations if key in calls}
    ordered = {key: call for key, call in ordered.items() if key not in session.lockouts}
    return RecordTypes(plan.published, ordered, session.observations.values())


def _rank(types: RecordTypes, one: RecordType) -> tuple[int, int]:
    """A parent comes first, since its child may need it in some state."""
    assert one.creator
    operation = one.creator.operation
    return operation.path.count("{") + bool(types.references(operation)), one.path.count("{")


def _read_through(session: Session, maker: Maker, reader: Reader, call: Call) -> None:
    sequence = CallSequence(session, "page by page")
    pages = read_pages_of_each_size(sequence, call)
    reader.onwards(CallSequence(session, f"after {call.operation.key}", (pages[0],)), pages[0])
    for later in [page.probe for page in pages if page.probe.borrowed and page.succeeded][:1]:
        assert later.call
        without_credentials(sequence, later.call, later.borrowed)
    creator = maker.types.by_route.get("POST " + shape_of(call.operation).partition(" ")[2])
    if creator and len(pages) == 1 and pages[0].succeeded and may_have_pages(call):
        sequence = CallSequence(session, "to fill a page")
        held = maker.prepare(sequence, creator)
        for _ in range(PAGE_FILL):
            if not maker.perform(sequence, creator, held, "step", insist=True).succeeded:
                break
        reader.pages(sequence, call, held)


def _read_with_options(session: Session, call: Call, probes: Sequence[Probe]) -> None:
    """Each filter or order: from no caller, and on to its second page."""
    for probe in with_options(probes):
        assert probe.call
        sequence = CallSequence(session, f"with {place_name(probe.place)}")
        without_credentials(sequence, probe.call)
        if may_have_pages(call):
            read_pages(sequence, with_size(sequence.contract, probe.call, 1), most=2)


def _outlive(
    explorer: StateExplorer, types: RecordTypes, parent: RecordType, ways: list[Way]
) -> None:
    children = (child for call in parent.calls for child in types.created_by(call.operation))
    for child in children:
        for way in ways:
            if way and way[-1].ends_state and way[-1].call is not child.creator:
                explorer.outlive(parent, child, way)
