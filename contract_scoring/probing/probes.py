"""Turns requests that succeed into the probes of their operation."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal

from contract_scoring.contract import Contract, Operation, media_for
from contract_scoring.contract.operations import PLACEHOLDER
from contract_scoring.credentials import carries_credential, place_credential, remove_credential
from contract_scoring.examples import Example
from contract_scoring.exchange import Request
from contract_scoring.judging.call import (
    ABSENT,
    FORM,
    Call,
    Place,
    is_json,
    leaves,
    place_name,
    place_of,
    unreadable,
    write_call,
)
from contract_scoring.judging.judge import Expectation
from contract_scoring.judging.mismatches import request_mismatches
from contract_scoring.judging.shape import Shape
from contract_scoring.probing.mutations import Mutation, mutations
from contract_scoring.probing.samples import varied

MAX_PROBES = 400  # for one operation; those nearest the top of the request are kept
MAX_MUTATIONS = 20_000
MAX_TEXT = 2000  # of a URL or a header: past this, servers refuse for their own reasons
WRONG_CREDENTIAL = "not-a-real:credential"
UNLIKELY = 987_653  # added to a known id to make one that names nothing
READS = ("GET", "HEAD", "OPTIONS", "TRACE", "QUERY")

# guess: valid, but nothing is known of how it should end. unknown: names an id that is not there.
Kind = Literal["example", "invalid", "disputed", "auth", "valid", "unknown", "guess"]


@dataclass(frozen=True)
class Probe:
    id: str  # such as "POST /books body.price maximum"; the same on every run and every version
    kind: Kind
    operation: Operation
    request: Request
    expectation: Expectation = field(default_factory=Expectation)
    example: Example | None = None
    is_new: bool = False  # an example of what the task adds
    call: Call | None = None
    place: Place = ()
    label: str = ""

    @property
    def writes(self) -> bool:
        return self.request.method not in READS

    @property
    def forbidden(self) -> bool:
        """A correct service refuses it, and so changes nothing."""
        if self.kind == "example":
            return (self.expectation.status or 0) >= 400
        return self.kind not in ("valid", "guess")


@dataclass(frozen=True)
class OperationPlan:
    """The probes of one operation, and the request that they start from."""

    base: Call
    probes: tuple[Probe, ...]
    left_out: tuple[str, ...] = ()


def plan_operation(
    published: Contract, oracle: Contract, bases: Sequence[Call], *, unknown: bool
) -> OperationPlan:
    """Constraints come from the published contract, and are kept where the oracle agrees."""
    found = [
        (base, m) for base in bases for m in islice(_mutations(published, base), MAX_MUTATIONS)
    ]
    found.sort(key=lambda pair: (len(pair[1].grafts), len(pair[1].place)))
    operation = bases[0].operation
    probes = {probe.id: probe for probe in _whole_request_probes(published, bases[0], unknown)}
    sent = {write_call(base) for base in bases}
    left_out = []
    for base, mutation in found:
        name = probe_id(operation, mutation.place, mutation.label)
        if name in probes:
            continue
        if len(probes) >= MAX_PROBES:
            left_out.append(name)
        elif (probe := _realised(published, oracle, base, mutation)) and probe.request not in sent:
            probes[name] = probe
            sent.add(probe.request)
    return OperationPlan(bases[0], tuple(probes.values()), tuple(dict.fromkeys(left_out)))


def probe_id(operation: Operation, place: Place, label: str) -> str:
    return " ".join(filter(None, (operation.key, place_name(place), label)))


def guess(call: Call, label: str) -> Probe:
    return _probe("guess", call, (), label)


def auth_probes(contract: Contract, base: Call, credentials: Mapping[str, str]) -> list[Probe]:
    """No credentials; then, for each scheme, a wrong one and (beside another scheme) none."""
    operation, schemes = base.operation, contract.security_schemes
    names = {name for way in operation.security for name in way}
    if not operation.secured or any(
        name not in schemes or schemes[name].get("type") == "mutualTLS" for name in names
    ):
        return []
    bare = write_call(base)
    for name in sorted(names):
        bare = remove_credential(bare, schemes[name])
    cases = {"none": (bare, Expectation())}
    for way in operation.security:
        for name in way:
            rest = bare
            for other in (other for other in way if other != name and other in credentials):
                rest = place_credential(rest, schemes[other], credentials[other])
            if rest != bare and not carries_credential(rest, schemes[name]):
                cases[f"no {name}"] = (rest, Expectation())
            wrong = place_credential(rest, schemes[name], _wrong(schemes[name].get("scheme", "")))
            cases[f"wrong {name}"] = (wrong, Expectation(credentials="wrong"))
    return [
        Probe(probe_id(operation, ("credentials",), label), "auth", operation, *case)
        for label, case in cases.items()
    ]


def freshened(contract: Contract, probe: Probe, places: Sequence[Place], serial: int) -> Probe:
    """The probe with new values where the service wants unique ones, and the same fault."""
    call = probe.call
    if call is None:
        return probe
    keys = [("header", name) for name in call.values["header"] if "idempoten" in name]
    if not places and not keys:
        return probe
    before = request_mismatches(contract, call.operation, probe.request)
    for place in (*places, *keys):
        value = call.at(place)
        if value is not ABSENT and place != probe.place:
            other = call.put(place, varied(value, serial))
            after = request_mismatches(contract, call.operation, write_call(other))
            if [fault[:2] for fault in after] == [fault[:2] for fault in before]:
                call = other
    return replace(probe, call=call, request=write_call(call))


def _wrong(scheme: str) -> str:
    return WRONG_CREDENTIAL if scheme.lower() == "basic" else WRONG_CREDENTIAL.replace(":", "-")


def _probe(kind: Kind, call: Call, place: Place, label: str) -> Probe:
    name = probe_id(call.operation, place, label)
    return Probe(name, kind, call.operation, write_call(call), call=call, place=place, label=label)


def _whole_request_probes(contract: Contract, base: Call, unknown: bool) -> Iterator[Probe]:
    operation = base.operation
    if operation.body and is_json(base.media_type) and base.at(("body",)) is not ABSENT:
        yield _probe("invalid", base.put(("body",), b'{"cut": '), ("body",), "syntax")
        if "415" in operation.responses and not media_for(operation.body.content, "text/plain"):
            yield _probe(
                "disputed", replace(base, media_type="text/plain"), ("body",), "media type"
            )
    names = PLACEHOLDER.findall(operation.path)
    if unknown and names and operation.response_for(404):
        place = ("path", names[-1])
        call = base.put(place, varied(base.at(place), UNLIKELY))
        if call != base and not request_mismatches(contract, operation, write_call(call)):
            yield _probe("unknown", call, place, "unknown")


def _mutations(contract: Contract, base: Call) -> Iterator[Mutation]:
    operation = base.operation
    for parameter in operation.parameters:
        place = place_of(parameter)
        in_use = parameter.location != "path" or base.at(place) is not ABSENT
        if in_use and not unreadable(contract, parameter):
            shape = Shape(contract, "request", parameter.schema)
            yield from mutations(shape, base.at(place), place, required=parameter.required)
    body = base.at(("body",))
    media = operation.body and media_for(operation.body.content, base.media_type)
    if operation.body and media and (is_json(base.media_type) or FORM in base.media_type):
        shape = Shape(contract, "request", media.schema)
        yield from mutations(shape, body, ("body",), required=operation.body.required)


def _realised(
    published: Contract, oracle: Contract, base: Call, mutation: Mutation
) -> Probe | None:
    """The candidate that breaks its own rule and the fewest others; for a valid one, none."""
    place, operation = mutation.place, base.operation
    if mutation.kind == "valid" and (place[0] == "path" or operation.method == "DELETE"):
        return None  # another id names another thing, and a thing is deleted only once
    for at, value in mutation.grafts:
        base = base.put(at, value)
    if mutation.grafts and _broken(published, oracle, base) != set():
        return None
    fitting = []
    for value in mutation.values:
        call = base.put(place, value)
        broken = _broken(published, oracle, call)
        if broken is not None and bool(broken) != (mutation.kind == "valid"):
            rules = {rule for _, rule in broken}
            is_aside = mutation.label.split()[0].lower() not in " ".join(rules).lower()
            fitting.append(((is_aside, len(broken)), call, value, rules))
    if not fitting:
        return None
    _, call, value, rules = min(fitting, key=lambda candidate: candidate[0])
    if mutation.label.startswith("type") and not rules & {"type", "oneOf", "anyOf", "enum"}:
        return None
    if place == ("body",) and value is ABSENT and mutation.kind == "valid":
        call = replace(call, media_type="")
    # Many servers read an empty parameter, or a null body that is optional, as one not sent.
    optional_body = place == ("body",) and operation.body and not operation.body.required
    unsent = (value == "" and place[0] != "body") or (value is None and optional_body)
    kind = "disputed" if unsent and mutation.kind == "invalid" else mutation.kind
    return _probe(kind, call, place, mutation.label)


def _broken(published: Contract, oracle: Contract, call: Call) -> set[tuple[str, str]] | None:
    """What the call breaks; None if the contracts differ on that, or it cannot be sent as meant."""
    request = write_call(call)
    texts = [text for _, text in request.headers]
    if len(request.target) > MAX_TEXT or not all(map(_fits_header, texts)):
        return None
    if any(re.search(r"^\.*$|/", str(value)) for _, value in leaves(call.values["path"])):
        return None
    verdicts = []
    for contract in dict.fromkeys((published, oracle)):
        matched = contract.match(request.method, request.target)
        if matched is None or matched[0].route != call.operation.route:
            return None
        verdicts.append({fault[:2] for fault in request_mismatches(contract, matched[0], request)})
    return verdicts[0] if verdicts[0] == verdicts[-1] else None


def _fits_header(text: str) -> bool:
    return (
        text.isascii()
        and text.isprintable()
        and text == text.strip() != ""
        and len(text) < MAX_TEXT
    )
