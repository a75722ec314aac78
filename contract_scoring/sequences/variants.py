"""The valid requests of an operation that may take another way through its code."""

from collections.abc import Iterable
from dataclasses import replace

from contract_scoring.judging.call import Call, leaves
from contract_scoring.probing.borrowing import Borrowings
from contract_scoring.probing.probes import Probe
from contract_scoring.sequences.sequence import CallSequence

MAX_VARIANTS = 8  # of one operation


def alternatives(probes: Iterable[Probe]) -> list[Probe]:
    """One for each other alternative of a union."""
    valid = (probe for probe in probes if probe.kind == "valid")
    return [probe for probe in valid if probe.label.startswith("alternative ")][:MAX_VARIANTS]


def with_options(probes: Iterable[Probe]) -> list[Probe]:
    """Those that add a query parameter, or choose another of its values."""
    valid = (probe for probe in probes if probe.kind == "valid" and probe.place[:1] == ("query",))
    chosen = (probe for probe in valid if probe.label.startswith(("present", "enum ")))
    return list({probe.place: probe for probe in chosen}.values())[:MAX_VARIANTS]


def likeness(call: Call, other: Call) -> int:
    """How many values their bodies share."""
    ours, theirs = (dict(leaves(one.at(("body",)))) for one in (call, other))
    return sum(place in theirs and theirs[place] == value for place, value in ours.items())


def without_credentials(sequence: CallSequence, call: Call, borrowed: Borrowings = ()) -> None:
    """A shortcut in the code, such as a cache, may come before the check of the caller."""
    session = sequence.session
    for probe in session.probe_plan.auth_probes(call)[:1]:
        name = session.unused_id(f"{probe.id}, {sequence.name}")
        sequence.aside(sequence.name).play(replace(probe, id=name, borrowed=borrowed))
