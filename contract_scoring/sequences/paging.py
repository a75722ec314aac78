"""Reads every page of a list, by token, URL, offset or page number."""

import re
from typing import Any

from contract_scoring.contract import Contract, Parameter
from contract_scoring.judging.call import ABSENT, Call, parse_json, place_of
from contract_scoring.judging.judge import is_served
from contract_scoring.judging.shape import Shape
from contract_scoring.probing.borrowing import Borrowed, Borrowings
from contract_scoring.probing.observations import Observation
from contract_scoring.probing.resources import plain_name
from contract_scoring.sequences.links import addresses, values_in, visit
from contract_scoring.sequences.sequence import CallSequence

MAX_PAGES = 20
LARGE_PAGE = 100  # where the contract sets no maximum
_SIZE = re.compile(r"(page)?(limit|size)|perpage|max(results|items)|count|first|top|take")
_TOKEN = re.compile(r".*(cursor|token|after|marker|continuation)(id)?|next|continue")
_NEXT = re.compile(r"x?next.*|.*(endcursor|continuation(token)?)|cursor|after|pagetoken|continue")
_OFFSET = re.compile(r"(page)?offset|skip|start(at|index)?")
_NUMBER = re.compile(r"page(number|no|index)?")


def read_pages(
    sequence: CallSequence,
    call: Call,
    borrowed: Borrowings = (),
    *,
    to_empty: bool = True,
    most: int = MAX_PAGES,
) -> list[Observation]:
    """Without `to_empty`, a page that is not full is taken for the last."""
    pages = [sequence.send(call, borrowed)]
    while len(pages) < most and is_served(pages[-1].status):
        page = _next_page(sequence, pages[-1], to_empty)
        if page is None or page.exchange.request == pages[-1].exchange.request:
            break
        pages.append(page)
    return pages


def read_pages_of_each_size(sequence: CallSequence, call: Call) -> list[Observation]:
    """As the call has it; then in thirds, and as one page that is just full."""
    pages = read_pages(sequence.aside(sequence.name), call)
    total = sum(map(_items, pages))
    for label, size in (("in thirds", -(-total // 3)), ("in one", total)):
        if total and (sized := with_size(sequence.contract, call, size)) is not call:
            pages += read_pages(sequence.aside(f"{sequence.name} {label}"), sized)
    return pages


def may_have_pages(call: Call) -> bool:
    return any(_parameter(call, pattern) for pattern in (_TOKEN, _OFFSET, _NUMBER))


def with_size(contract: Contract, call: Call, size: int = LARGE_PAGE) -> Call:
    """The call itself where it has no page size, or one that may not come near that."""
    if (parameter := _parameter(call, _SIZE)) is None:
        return call
    shape = Shape(contract, "request", parameter.schema)
    bounded = max(shape.get("minimum", 1), min(size, shape.get("maximum", size)))
    return call.put(place_of(parameter), int(bounded)) if shape.accepts(int(bounded)) else call


def _next_page(sequence: CallSequence, page: Observation, to_empty: bool) -> Observation | None:
    call = page.probe.call
    assert call
    for address in addresses(sequence.contract, page.exchange):
        if "next" in address.relation.lower() and "[]" not in address.relation:
            return visit(sequence, address, promised=address.operation is call.operation)
    kept = tuple(pair for pair in page.probe.borrowed if pair[0][0] == "path")
    if token := _token(page):
        name = plain_name(str(token.place[-1])).removeprefix("x").removeprefix("next")
        named = _parameter(call, re.compile(f"(page)?{name}"))
        parameter = named or _parameter(call, _TOKEN)
        if parameter and Shape(sequence.contract, "request", parameter.schema).accepts(token.value):
            place = place_of(parameter)
            sure = named and "next" in str(token.place[-1]).lower()
            following = call.put(place, token.value)
            return sequence.send(following, (*kept, (place, token)), "promised" if sure else "step")
    size = _parameter(call, _SIZE)
    asked = call.at(place_of(size)) if size else ABSENT
    items = _items(page)
    if not items or (not to_empty and type(asked) is int and items < asked):
        return None
    for pattern, first, stride in ((_OFFSET, 0, items), (_NUMBER, 1, 1)):
        if parameter := _parameter(call, pattern):
            shape, now = (
                Shape(sequence.contract, "request", parameter.schema),
                call.at(place_of(parameter)),
            )
            start = now if type(now) is int else shape.get("default", first)
            if type(start) is int and shape.accepts(start + stride):
                return sequence.send(call.put(place_of(parameter), start + stride), kept)
    return None


def _token(page: Observation) -> Borrowed | None:
    found = [
        Borrowed(value, page.exchange, place)
        for place, value in values_in(page.exchange)
        if type(value) in (str, int) and value != "" and all(type(step) is str for step in place)
        if _NEXT.fullmatch(plain_name(str(place[-1])))
    ]
    return min(found, key=lambda one: "next" not in str(one.place[-1]).lower(), default=None)


def _parameter(call: Call, pattern: re.Pattern[str]) -> Parameter | None:
    queried = (one for one in call.operation.parameters if one.location == "query")
    return next((one for one in queried if pattern.fullmatch(plain_name(one.name))), None)


def _items(page: Observation) -> int:
    return _longest(parse_json(page.exchange.response.body), 2) if is_served(page.status) else 0


def _longest(value: Any, depth: int) -> int:
    if isinstance(value, dict) and depth:
        return max((_longest(inner, depth - 1) for inner in value.values()), default=0)
    return len(value) if isinstance(value, list) else 0
