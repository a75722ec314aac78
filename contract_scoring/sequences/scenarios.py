"""Plays the scenarios that authors wrote."""

from collections.abc import Mapping
from dataclasses import replace

import jsonpath

from contract_scoring.errors import ContractError
from contract_scoring.exchange import Exchange, header
from contract_scoring.judging.call import ABSENT, leaves, parse_json, read_call
from contract_scoring.probing.borrowing import URL, Borrowed, Borrowings
from contract_scoring.probing.probes import Probe
from contract_scoring.probing.session import Session
from contract_scoring.scenario_file import COUNTER, HEADER, Scenario, ScenarioStep
from contract_scoring.sequences.sequence import CallSequence

UNSENT = "scenario "  # begins the line of coverage for a step that could not be sent


def play_scenario(session: Session, scenario: Scenario) -> None:
    """What it creates stays, since a later step may be about anything."""
    session.start_afresh()
    sequence = CallSequence(session, scenario.name)
    saved: dict[str, Borrowed] = {}
    for number, step in enumerate(scenario.steps, 1):
        name = f"{UNSENT}{scenario.name}, step {number}"
        for count in range(1, step.repeat + 1):
            if missing := sorted(step.variables - {COUNTER, *saved}):
                session.unsettled[name] = f"no earlier answer gave ${{{missing[0]}}}"
                break
            values = {key: one.value for key, one in saved.items()} | {COUNTER: count}
            try:
                probe = session.probe_plan.scenario_probe(step, values, is_new=scenario.is_new)
            except ContractError as error:
                session.unsettled[name] = str(error)
                break
            probe = replace(probe, id=session.unused_id(f"{probe.operation.key} {name}"))
            seen = sequence.play(_with_sources(session, probe, step, saved))
            for key, source in step.save.items():
                saved.pop(key, None)
                if found := _saved(source, seen.exchange):
                    saved[key] = found


def _saved(source: str, exchange: Exchange) -> Borrowed | None:
    if source.startswith(HEADER):
        name = source.removeprefix(HEADER).lower()
        text = header(exchange.response.headers, name)
        return None if text is None else Borrowed(text, exchange, ("header", name))
    body = parse_json(exchange.response.body)
    match = jsonpath.match(source, body) if isinstance(body, dict | list) else None
    if match is None or match.obj in (None, ABSENT):
        return None
    return Borrowed(match.obj, exchange, ("body", *match.parts))


def _with_sources(
    session: Session, probe: Probe, step: ScenarioStep, saved: Mapping[str, Borrowed]
) -> Probe:
    """With the places that hold a saved value, for a finding's reproduction."""
    call = read_call(session.probe_plan.oracle, probe.operation, probe.request)
    used = {str(saved[name].value): saved[name] for name in sorted(step.variables - {COUNTER})}
    borrowed: Borrowings = tuple(
        (place, used[str(value)]) for place, value in leaves(call.values) if str(value) in used
    )
    if step.path.startswith("$"):
        borrowed = ((URL, saved[step.path[2:-1]]),)
    return replace(probe, call=call, borrowed=borrowed)
