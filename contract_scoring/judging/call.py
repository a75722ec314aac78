"""A request as typed values: read from the wire, changed in one place, and written back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from contract_scoring.contract import Contract, Media, Operation, Parameter, media_for
from contract_scoring.contract.operations import PLACEHOLDER, bare_media_type
from contract_scoring.exchange import Request, header
from contract_scoring.judging.bodies import FORM, Packing, read_body, write_body
from contract_scoring.judging.multipart import MULTIPART
from contract_scoring.judging.shape import Shape
from contract_scoring.judging.styles import Style, grouped, spelt, style_of, take, unspellable
from contract_scoring.judging.values import ABSENT, Upload, is_json, parse_json

__all__ = [
    "ABSENT",
    "FORM",
    "Call",
    "Place",
    "Upload",
    "is_json",
    "leaves",
    "list_header",
    "parse_json",
    "place_name",
    "place_of",
    "read_call",
    "unreadable",
    "write_call",
]

Place = tuple[str | int, ...]  # begins with "path", "query", "header", "cookie" or "body"


@dataclass(frozen=True)
class Call:
    """`values` is never changed in place.

    A form or multipart body is a dict of fields, and a file in it an `Upload`. Bytes stand for a
    raw body, and for any value that is not spelt as its media type or style demands.
    """

    operation: Operation
    values: dict[str, Any]
    media_type: str = ""
    packing: Packing = field(default_factory=dict)

    @property
    def media(self) -> Media | None:
        body = self.operation.body
        return media_for(body.content, self.media_type) if body else None

    def at(self, place: Place) -> Any:
        value: Any = self.values
        for step in place:
            value = dict(_members(value)).get(step, ABSENT)
        return value

    def put(self, place: Place, value: Any) -> "Call":
        return replace(self, values=_put(self.values, place, value))


def leaves(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    if isinstance(value, dict | list):
        for step, inner in _members(value):
            yield from leaves(inner, (*place, step))
    else:
        yield place, value


def place_name(place: Place) -> str:
    """Such as `body.lines[].sku`: every item of an array is the same place."""
    return "".join("[]" if isinstance(step, int) else f".{step}" for step in place)[1:]


def place_of(parameter: Parameter) -> Place:
    name = parameter.name.lower() if parameter.location == "header" else parameter.name
    return parameter.location, name


def unreadable(contract: Contract, parameter: Parameter) -> str:
    """Why the parameter is passed on as it is, and not judged; empty for nearly all."""
    shape, media_type = Shape(contract, "request", parameter.schema), parameter.media_type
    if media_type and not is_json(media_type) and (shape.may_be("object") or shape.may_be("array")):
        return f"{media_type} is not read"
    return unspellable(shape, style_of(parameter))


def read_call(contract: Contract, operation: Operation, request: Request) -> Call:
    path, _, query = request.target.partition("?")
    matched = contract.match(request.method, path)
    cookies = (header(request.headers, "cookie") or "").split(";")
    skipped = ("content-type", "content-length", "cookie")
    pairs = {
        "path": list(matched[1].items()) if matched else [],
        "query": parse_qsl(query, keep_blank_values=True),
        "header": [(k.lower(), v) for k, v in request.headers if k.lower() not in skipped],
        "cookie": [(k.strip(), v) for k, _, v in (c.partition("=") for c in cookies) if k.strip()],
    }
    values = {where: _parameters(contract, operation, where, sent) for where, sent in pairs.items()}
    call = Call(operation, values, header(request.headers, "content-type") or "")
    if not request.body:
        return call
    if (media := call.media) is None:
        body = parse_json(request.body) if is_json(call.media_type) else ABSENT
        return call.put(("body",), request.body if body is ABSENT else body)
    shape = Shape(contract, "request", media.schema)
    body, packing = read_body(shape, media, call.media_type, request.body)
    if isinstance(body, dict) and bare_media_type(call.media_type) == MULTIPART:
        call = replace(call, media_type=MULTIPART)  # the boundary is chosen when it is written
    return replace(call.put(("body",), body), packing=packing)


def write_call(call: Call) -> Request:
    operation = call.operation
    styles = {place_of(parameter): style_of(parameter) for parameter in operation.parameters}

    def pairs(location: str) -> list[tuple[str, str]]:
        return [
            pair
            for name, value in call.values.get(location, {}).items()
            for pair in spelt(styles.get((location, name), Style()), name, value)
        ]

    def segment(name: str) -> str:
        style = styles.get(("path", name), Style())
        marks = ";" * (style.name == "matrix") + "=" * (style.name == "matrix" or style.explode)
        return quote(segments.get(name, ""), "," + marks * (("path", name) in styles))

    segments = dict(pairs("path"))
    path = PLACEHOLDER.sub(lambda found: segment(found[1]), operation.path)
    target = quote(operation.base_path + path, safe="/%:@!$&'()*+,;=")
    if query := urlencode(pairs("query"), quote_via=quote):
        target += f"?{query}"
    headers = pairs("header")
    if cookies := pairs("cookie"):
        headers.append(("Cookie", "; ".join(f"{name}={text}" for name, text in cookies)))
    media_type, body = write_body(call.at(("body",)), call.media, call.media_type, call.packing)
    if media_type:
        headers.append(("Content-Type", media_type))
    return Request(operation.method, target, tuple(headers), body)


def _parameters(
    contract: Contract, operation: Operation, location: str, pairs: list[tuple[str, str]]
) -> dict[str, Any]:
    """In the order sent. What no parameter describes stays text."""
    texts, values = grouped(pairs), {}
    order = {name: number for number, name in enumerate(texts)}
    own = {str(place_of(p)[1]): p for p in operation.parameters if p.location == location}
    keys = [str(scheme.get("name")) for scheme in contract.security_schemes.values()]
    for name, parameter in own.items():
        if texts and not unreadable(contract, parameter):
            shape, style = Shape(contract, "request", parameter.schema), style_of(parameter)
            if location == "header" and name in texts and shape.may_be("array"):
                texts[name] = [list_header(texts[name])]
            if (value := take(shape, style, name, texts, [*own, *keys])) is not ABSENT:
                values[name] = value
    values |= {name: held[0] if len(held) == 1 else held for name, held in texts.items()}
    return dict(sorted(values.items(), key=lambda pair: order.get(pair[0], len(order))))


def list_header(lines: list[str]) -> str:
    """HTTP lets a list be split over lines, and have spaces around its commas."""
    if lines[0].startswith(("[", "{")):  # JSON, where they may be within a string
        return lines[0]
    return ",".join(item.strip(" \t") for line in lines for item in line.split(","))


def _members(value: Any) -> Iterable[tuple[Any, Any]]:
    if isinstance(value, dict):
        return value.items()
    return enumerate(value) if isinstance(value, list) else ()


def _put(container: Any, place: Place, value: Any) -> Any:
    step: Any = place[0]
    copy = container.copy()
    if len(place) > 1:
        copy[step] = _put(container[step], place[1:], value)
    elif value is not ABSENT:
        copy[step] = value
    elif isinstance(copy, list) or step in copy:
        del copy[step]
    return copy
