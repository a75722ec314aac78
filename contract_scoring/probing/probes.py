"""Turns requests that succeed into the probes of their operation."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from contract_scoring.contract import Contract, Operation, media_for
from contract_scoring.contract.operations import PLACEHOLDER
from contract_scoring.credentials import carries_credential, place_credential, remove_credential
from contract_scoring.examples import Example
from contract_scoring.exchange import Request
from contract_scoring.judging.bodies import has_fields
from contract_scoring.judging.call import (
    ABSENT,
    Call,
    Place,
    is_json,
    leaves,
    place_name,
    write_call,
)
from contract_scoring.judging.judge import Expectation
from contract_scoring.judging.mismatches import request_mismatches
from contract_scoring.judging.multipart import MULTIPART
from contract_scoring.probing.borrowing import Borrowings
from contract_scoring.probing.constraints import CUT_JSON, OTHER_TEXT
from contract_scoring.probing.inputs import input_mutations
from contract_scoring.probing.mutations import ALL_AT_ONCE, FOREIGN_FIELD, Mutation
from contract_scoring.probing.samples import varied
from contract_scoring.probing.unusual import is_unusual

MAX_PROBES = 400  # for one operation; those nearest the top of the request are kept
MAX_TEXT = 2000  # of a URL or a header: past this, servers refuse for their own reasons
WRONG_CREDENTIAL = "not-a-real:credential"
UNLIKELY = 987_653  # added to a known id to make one that names nothing
RETRY = ", on a new record"
READS = ("GET", "HEAD", "OPTIONS", "TRACE", "QUERY")
# Changes that are tried in case the schema has a rule about them, and that are no loss otherwise.
_TENTATIVE = (
    "type",
    "null",
    "syntax",
    "required",
    "omitted",
    "pattern (",
    OTHER_TEXT,
    FOREIGN_FIELD,
    ALL_AT_ONCE,
)
_DISPUTED = "many correct servers accept it, so it is sent only where a trusted version refused it"

# guess: valid, but nothing is known of how it should end. unknown: names an id that is not there.
SingleKind = Literal["example", "invalid", "disputed", "auth", "valid", "unknown", "guess"]
# step: any documented answer will do. usual: must be served if the trusted version served it.
# promised: goes where an answer has just said that something is. role: by a lesser caller.
StepKind = Literal["step", "usual", "promised", "role", "scenario"]
Kind = SingleKind | StepKind
STEPS = get_args(StepKind)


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
    borrowed: Borrowings = ()

    @property
    def retry_id(self) -> str:
        return self.id + RETRY

    @property
    def writes(self) -> bool:
        return self.request.method not in READS

    @property
    def forbidden(self) -> bool:
        """A correct service refuses it, and so changes nothing."""
        if self.kind in ("example", "scenario"):
            return (self.expectation.status or 0) >= 400
        return self.kind not in ("valid", "guess", *STEPS)


@dataclass(frozen=True)
class OperationPlan:
    """The probes of one operation, and the request that they start from."""

    base: Call
    probes: tuple[Probe, ...]
    left_out: Mapping[str, str] = field(default_factory=dict)  # probe id -> why it is not sent


def plan_operation(
    published: Contract, oracle: Contract, bases: Sequence[Call], *, unknown: bool
) -> OperationPlan:
    """Constraints come from the published contract, and are kept where the oracle agrees."""
    found = sorted(input_mutations(published, bases), key=lambda pair: _priority(pair[1]))
    operation = bases[0].operation
    probes = {probe.id: probe for probe in _whole_request_probes(published, bases[0], unknown)}
    sent = {write_call(base) for base in bases}
    left_out: dict[str, str] = {}
    made = set(probes)  # some as a request that is sent under another id
    for base, mutation in found:
        name = probe_id(operation, mutation.place, mutation.label)
        if name in probes:
            continue
        is_full = len(probes) >= MAX_PROBES
        probe = (
            mutation.obstacle
            or ("over the limit of probes for one operation" if is_full else "")
            or _realised(published, oracle, base, mutation)
        )
        if isinstance(probe, Probe):
            made.add(name)
            if probe.request not in sent:
                probes[name] = probe
                sent.add(probe.request)
        elif probe:
            left_out.setdefault(name, probe)
    left_out = {name: why for name, why in left_out.items() if name not in made}
    for probe in probes.values():
        if probe.kind == "disputed" and not probe.label.startswith(_TENTATIVE):
            left_out[probe.id] = _DISPUTED
    if operation.secured and not auth_probes(published, bases[0], {}):
        left_out[probe_id(operation, ("credentials",), "")] = "its security scheme is not sent"
    return OperationPlan(bases[0], tuple(probes.values()), left_out)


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
    if operation.body and base.at(("body",)) is not ABSENT:
        if is_json(base.media_type):
            yield _probe("invalid", base.put(("body",), CUT_JSON), ("body",), "syntax")
        elif base.media_type == MULTIPART:
            cut = replace(base, media_type=f"{MULTIPART}; boundary=cut").put(("body",), b"--cut")
            yield _probe("disputed", cut, ("body",), "syntax")
        if "415" in operation.responses and not media_for(operation.body.content, "text/plain"):
            request = write_call(base)
            is_parsed = is_json(base.media_type) or has_fields(base.media_type)
            other = replace(base, media_type="text/plain")
            other = other if is_json(base.media_type) else other.put(("body",), request.body)
            yield _probe("disputed" if is_parsed else "invalid", other, ("body",), "media type")
    names = PLACEHOLDER.findall(operation.path)
    if unknown and names and operation.response_for(404):
        place = ("path", names[-1])
        call = base.put(place, varied(base.at(place), UNLIKELY))
        if call != base and not request_mismatches(contract, operation, write_call(call)):
            yield _probe("unknown", call, place, "unknown")


def _priority(mutation: Mutation) -> tuple[bool, int, int]:
    return is_unusual(mutation.label), len(mutation.grafts), len(mutation.place)


def _realised(published: Contract, oracle: Contract, base: Call, mutation: Mutation) -> Probe | str:
    """The candidate that breaks its own rule and the fewest others; for a valid one, none.

    Failing that, the reason, which is empty where no constraint goes unprobed for it.
    """
    place, label, operation = mutation.place, mutation.label, base.operation
    is_valid = mutation.kind == "valid"
    is_rule = not (label.startswith(_TENTATIVE) or is_unusual(label))
    if is_valid and place[0] == "path":  # another id names another thing
        if not (label.startswith("enum") or is_unusual(label)):
            return ""
        if operation.method not in READS:
            return "it would change another record" * is_rule
    if is_valid and operation.method == "DELETE":
        return "a record can be deleted only once" * is_rule
    for at, value in mutation.grafts:
        base = base.put(at, value)
    # An empty form is no body at all, and yet a field can be added to it.
    is_hollow = mutation.is_text and mutation.grafts and mutation.grafts[-1][1] == {}
    if mutation.grafts and not is_hollow and _broken(published, oracle, base) != set():
        return "no valid request could be made that has it" * is_rule
    fitting = []
    for value in mutation.values:
        call = base.put(place, value)
        broken = _broken(published, oracle, call)
        if broken is not None and bool(broken) != is_valid:
            rules = {rule for _, rule in broken}
            is_aside = label.split()[0].lower() not in " ".join(rules).lower()
            fitting.append(((is_aside, len(broken)), call, value, rules))
            if is_valid:
                break
    if not fitting:
        return f"no request could be made that {'meets' if is_valid else 'breaks'} it" * is_rule
    _, call, value, rules = min(fitting, key=lambda candidate: candidate[0])
    if label.startswith("type") and not rules & {"type", "oneOf", "anyOf", "enum"}:
        return ""
    if place == ("body",) and value is ABSENT and is_valid:
        call = replace(call, media_type="")
    # Many servers read an empty parameter or field, or a null body, as one that was not sent.
    unsent = value in ("", [], {}) if mutation.is_text else value is None and place == ("body",)
    if unsent and mutation.kind == "invalid":
        is_item = isinstance(place[-1], int)
        if is_item or not _broken(published, oracle, base.put(place, ABSENT)):
            return _probe("disputed", call, place, label)
    return _probe(mutation.kind, call, place, label)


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
