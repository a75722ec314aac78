"""Where an answer points: `Location`, `Link`, URLs in its body, and the contract's `links`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Any
from urllib.parse import quote, urljoin, urlsplit

from contract_scoring.contract import Contract, Operation
from contract_scoring.contract.links import Link
from contract_scoring.contract.pointers import lookup
from contract_scoring.credentials import with_credentials_of
from contract_scoring.exchange import Exchange, Request, header
from contract_scoring.judging.call import (
    ABSENT,
    Call,
    Place,
    leaves,
    parse_json,
    place_name,
    place_of,
    read_call,
    write_call,
)
from contract_scoring.judging.judge import is_served
from contract_scoring.judging.mismatches import request_mismatches
from contract_scoring.probing.borrowing import URL, Borrowed
from contract_scoring.probing.observations import Observation
from contract_scoring.probing.probes import READS, Kind
from contract_scoring.sequences.sequence import CallSequence

MAX_ADDRESSES = 8  # followed from one answer
MAX_LEAVES = 5000  # of one answer that are looked at
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


@dataclass(frozen=True)
class Address:
    operation: Operation
    target: str
    origin: Borrowed
    is_own: bool  # it has no host, or this machine's

    @property
    def relation(self) -> str:
        text = header(self.origin.source.response.headers, "link") or ""
        said = re.search(re.escape(f"<{self.origin.value}>") + r'[^<]*rel="?(\w+)', text)
        return said[1] if said else place_name(self.origin.place)


@lru_cache(maxsize=8)
def values_in(exchange: Exchange) -> tuple[tuple[Place, Any], ...]:
    """The headers of an answer, and the scalars of its JSON."""
    body = parse_json(exchange.response.body)
    found = () if body is ABSENT else islice(leaves(body, ("body",)), MAX_LEAVES)
    headers = ((("header", name.lower()), text) for name, text in exchange.response.headers)
    return (*headers, *found)


def addresses(contract: Contract, exchange: Exchange) -> list[Address]:
    """Those that a GET of the contract serves, one for each place. Only their paths are used."""
    found: dict[str, Address] = {}
    for place, value in values_in(exchange):
        for text in _urls(place, value):
            if address := _address(contract, Borrowed(text, exchange, place)):
                found.setdefault(address.relation, address)
    return list(found.values())[:MAX_ADDRESSES]


def visit(sequence: CallSequence, address: Address, *, promised: bool) -> Observation | None:
    """None where the address alone makes no valid request."""
    contract, source = sequence.contract, address.origin.source.request
    credentials = sequence.session.probe_plan.credentials
    request = Request("GET", address.target)
    request = with_credentials_of(source, request, contract, address.operation, credentials)
    if request_mismatches(contract, address.operation, request):
        return None
    call = read_call(contract, address.operation, request)
    kind: Kind = "promised" if promised and address.is_own else "usual"
    probe = sequence.probe(call, ((URL, address.origin),), kind)
    return sequence.play(replace(probe, request=request))


def follow(sequence: CallSequence, seen: Observation, calls: Mapping[str, Call]) -> None:
    """Read all that a served answer points to. `calls` has a request for each operation."""
    if not is_served(seen.status):
        return
    for address in addresses(sequence.contract, seen.exchange):
        is_new = seen.status == 201 and address.origin.place == ("header", "location")
        visit(sequence.aside(f"{sequence.name}, from {address.relation}"), address, promised=is_new)
    spec = seen.probe.operation.response_for(seen.status or 0)
    for link in spec.links if spec else ():
        call = calls.get(link.operation)
        if call and call.operation.method in READS:
            _follow_link(sequence.aside(f"{sequence.name}, by link {link.name}"), seen, link, call)


def linked_values(seen: Observation, link: Link, target: Operation) -> dict[Place, Borrowed]:
    """What a link puts into the parameters of its target."""
    found = {}
    for parameter in target.parameters:
        names = (parameter.name, f"{parameter.location}.{parameter.name}")
        for name in filter(link.parameters.__contains__, names):
            if (value := _evaluated(link.parameters[name], seen)).value not in (ABSENT, None):
                found[place_of(parameter)] = value
    return found


def _follow_link(sequence: CallSequence, seen: Observation, link: Link, call: Call) -> None:
    values = linked_values(seen, link, call.operation)
    for place, borrowed in values.items():
        call = call.put(place, borrowed.value)
    if values and not request_mismatches(sequence.contract, call.operation, write_call(call)):
        sequence.send(call, tuple(pair for pair in values.items() if pair[1].place), "usual")


def _evaluated(expression: Any, seen: Observation) -> Borrowed:
    """One of OpenAPI's runtime expressions. Only a value from the answer has a place."""
    exchange, text = seen.exchange, str(expression).strip("{}")
    if found := re.fullmatch(r"\$response\.header\.(.+)", text):
        value = header(exchange.response.headers, found[1])
        return Borrowed(value, exchange, ("header", found[1].lower()))
    if found := re.fullmatch(r"\$(request|response)\.body(#.*)", text):
        message = exchange.response if found[1] == "response" else exchange.request
        steps = (int(step) if step.isdecimal() else step for step in found[2].split("/")[1:])
        place = ("body", *steps) if found[1] == "response" else ()
        try:
            return Borrowed(lookup(parse_json(message.body), found[2]), exchange, place)
        except LookupError:
            return Borrowed(ABSENT, exchange, ())
    if (found := re.fullmatch(r"\$request\.(path|query|header)\.(.+)", text)) and seen.probe.call:
        name = found[2].lower() if found[1] == "header" else found[2]
        return Borrowed(seen.probe.call.at((found[1], name)), exchange, ())
    return Borrowed(ABSENT if text.startswith("$") else expression, exchange, ())


def _urls(place: Place, value: Any) -> Iterator[str]:
    if not isinstance(value, str):
        return
    if place == ("header", "link"):
        yield from re.findall(r"<([^<>]*)>", value)
    elif place == ("header", "location") or value.startswith(("/", "http://", "https://", "?")):
        yield value


def _address(contract: Contract, origin: Borrowed) -> Address | None:
    try:
        parts = urlsplit(urljoin(origin.source.request.target, origin.value))
        host = parts.hostname
    except ValueError:
        return None
    spelt = f"{parts.path}?{parts.query}" if parts.query else parts.path
    target = quote(spelt, safe="/%:@!$&'()*+,;=?[]", errors="replace")
    servers = " ".join(str(one.get("url")) for one in contract.document.get("servers", ()))
    is_own = host is None or host in _LOOPBACK
    matched = contract.match("GET", target) if is_own or f"//{host}" in servers else None
    return Address(matched[0], target, origin, is_own) if matched else None
