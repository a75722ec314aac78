"""A contract's operations as typed values, with references followed and defaults filled in."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from contract_scoring.contract.dialect import ASSERTIONS
from contract_scoring.contract.flattening import Flattener
from contract_scoring.contract.grammar import METHODS
from contract_scoring.contract.index import Index
from contract_scoring.contract.links import Link, LinkReader
from contract_scoring.contract.pointers import Node, Schema

PLACEHOLDER = re.compile(r"\{([^{}/]*)\}")
URLENCODED, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"
# OpenAPI says to ignore these as parameters, since other fields describe them.
_RESERVED_HEADERS = ("accept", "content-type", "authorization")


@dataclass(frozen=True)
class FieldEncoding:
    """How one field of a form or multipart body is sent. None where the contract is silent."""

    content_type: str | None  # as written: it may be a list with commas, or hold a wildcard
    style: str | None
    explode: bool | None  # the style's default, where only the style is given


@dataclass(frozen=True, eq=False)
class Media:
    schema: Schema  # True where the contract gives none
    item_schema: Schema  # of each item of a stream; True where the contract gives none
    examples: tuple[Any, ...]
    encoding: dict[str, FieldEncoding]  # by field name
    pointer: str
    node: Node


@dataclass(frozen=True, eq=False)
class Parameter:
    """A request's parameter, or a response's header."""

    name: str
    location: str  # path, query, header or cookie
    required: bool
    schema: Schema
    style: str
    explode: bool
    allow_reserved: bool
    media_type: str | None  # where it is described by `content`, not by `style`
    examples: tuple[Any, ...]
    pointer: str
    node: Node


@dataclass(frozen=True, eq=False)
class Body:
    required: bool
    content: dict[str, Media]  # by media type, in lower case
    pointer: str


@dataclass(frozen=True, eq=False)
class ResponseSpec:
    status: str  # "200", "4XX" or "default"
    content: dict[str, Media]
    headers: dict[str, Parameter]  # by name, in lower case
    links: tuple[Link, ...]
    pointer: str


@dataclass(frozen=True, eq=False)
class Operation:
    method: str  # in upper case
    path: str  # without the base path
    operation_id: str | None
    base_paths: tuple[str, ...]  # the contract's, unless the operation has its own `servers`
    pointer: str
    parameters: tuple[Parameter, ...]
    # A schema for the whole query string, where it says more than `parameters` can.
    querystring: Parameter | None
    body: Body | None
    responses: dict[str, ResponseSpec]
    # Alternatives, each from scheme to scopes. With none, or an empty one, anyone may call.
    security: tuple[dict[str, tuple[str, ...]], ...]
    security_pointer: str
    node: Node
    is_twin: bool = False  # an earlier one's path differs only in the names of its parameters

    @property
    def key(self) -> str:
        return f"{self.method} {self.path}"

    @property
    def base_path(self) -> str:
        return self.base_paths[0]

    @cached_property
    def route(self) -> str:
        """The key without parameter names: equal across contracts that only rename them."""
        return self.key if self.is_twin else PLACEHOLDER.sub("{}", self.key)

    @property
    def secured(self) -> bool:
        return bool(self.security) and all(self.security)

    def response_for(self, status: int | str) -> ResponseSpec | None:
        for key in (str(status), f"{str(status)[0]}XX", "default"):
            if key in self.responses:
                return self.responses[key]
        return None


def bare_media_type(media_type: str) -> str:
    return media_type.partition(";")[0].strip().lower()


def media_for(content: Mapping[str, Media], content_type: str) -> Media | None:
    """The most specific entry for a Content-Type: itself, then `type/*`, then `*/*`."""
    bare = bare_media_type(content_type)
    if exact := content.get(content_type.lower()) or content.get(bare):
        return exact
    for wanted in (bare, bare.partition("/")[0] + "/*", "*/*"):
        for media_type, media in content.items():
            if bare_media_type(media_type) == wanted:
                return media
    return None


def base_paths(servers: list[Node]) -> tuple[str, ...]:
    """The path of each server, with variables at their defaults and no final slash."""
    return tuple(dict.fromkeys(map(_base_path, servers))) or ("",)


def _base_path(server: Node) -> str:
    variables = server.get("variables", {})
    url = PLACEHOLDER.sub(
        lambda found: str(variables.get(found[1], {}).get("default", found[1])), server["url"]
    )
    if "//" not in url and re.match(r"localhost\b|[^/.]+[.:][^/]", url):  # a host with no scheme
        url = "//" + url
    path = urlsplit(re.sub(r"^[^/]*//[^/]*", "//host", url)).path
    return "".join(f"/{part}" for part in path.split("/") if part not in ("", "."))


def read_operations(index: Index, flattener: Flattener) -> Iterator[Operation]:
    found = [
        (method.upper(), path, item, node)
        for path, item in index.document.get("paths", {}).items()
        if path.startswith("/")
        for method, node in (
            *((name, item[name]) for name in item if name in METHODS),
            *item.get("additionalOperations", {}).items(),
        )
    ]
    links = LinkReader(index, {f"{method} {path}": node for method, path, _, node in found})
    routes = set()
    for operation in (_operation(index, flattener, links, *one) for one in found):
        yield replace(operation, is_twin=True) if operation.route in routes else operation
        routes.add(operation.route)


def _operation(
    index: Index,
    flattener: Flattener,
    links: LinkReader,
    method: str,
    path: str,
    item: Node,
    node: Node,
) -> Operation:
    root = index.document
    parameters, querystring = {}, None
    for entry in map(index.resolve, item.get("parameters", []) + node.get("parameters", [])):
        name, location = entry["name"], entry["in"]
        folded = name.lower() if location == "header" else name
        if location == "querystring":
            querystring = _parameter(index, name, location, entry)
        elif location != "header" or folded not in _RESERVED_HEADERS:
            parameters[location, folded] = _parameter(index, name, location, entry)
    if querystring and bare_media_type(querystring.media_type or "") == URLENCODED:
        flat = flattener.flatten(querystring.schema)
        fields = _query_fields(index, flattener, querystring)
        parameters |= {("query", one.name): one for one in fields}
        if not flat.rest and flat.keywords.keys() & ASSERTIONS <= {
            "type",
            "properties",
            "required",
        }:
            querystring = None
    body = index.resolve(node.get("requestBody"))
    responses = (
        _response(index, links, status, index.resolve(response))
        for status, response in node.get("responses", {}).items()
        if not status.startswith("x-")
    )
    security = node.get("security", root.get("security"))
    servers = node.get("servers") or item.get("servers") or root.get("servers", [])
    pointer = index.pointer_of(node)
    return Operation(
        method=method,
        path=path,
        operation_id=str(node["operationId"]) if "operationId" in node else None,
        base_paths=base_paths(servers),
        pointer=pointer,
        parameters=tuple(parameters.values()),
        querystring=querystring,
        body=None
        if body is None
        else Body(body.get("required", False), _content(index, body), index.pointer_of(body)),
        responses={response.status: response for response in responses},
        security=tuple(
            {scheme: tuple(scopes or ()) for scheme, scopes in alternative.items()}
            for alternative in security or ()
        ),
        security_pointer=pointer if security is None else index.pointer_of(security),
        node=node,
    )


def _query_fields(index: Index, flattener: Flattener, whole: Parameter) -> Iterator[Parameter]:
    flat = flattener.flatten(whole.schema)
    media = next(iter(whole.node["content"].values()))
    required = flat.keywords.get("required", ())
    for name, schema in (
        dict.fromkeys(required, True) | flat.keywords.get("properties", {})
    ).items():
        encoding = media.get("encoding", {}).get(name, {})
        field = _parameter(index, name, "query", encoding)
        # With no style, a form holds an object as JSON.
        styled = encoding.keys() & {"style", "explode", "allowReserved"}
        nested = "object" in flattener.flatten(schema).keywords.get("type", ())
        yield replace(
            field,
            required=whole.required and name in required,
            schema=schema,
            media_type="application/json" if nested and not styled else None,
            examples=tuple(
                one[name] for one in whole.examples if isinstance(one, dict) and name in one
            ),
            pointer=index.pointer_of(schema) or whole.pointer,
        )


def _response(index: Index, links: LinkReader, status: str, node: Node) -> ResponseSpec:
    headers = {
        name.lower(): _parameter(index, name, "header", index.resolve(header))
        for name, header in node.get("headers", {}).items()
        if name.lower() != "content-type"
    }
    return ResponseSpec(
        status.replace("xx", "XX"),
        _content(index, node),
        headers,
        links.of(node),
        index.pointer_of(node),
    )


def _parameter(index: Index, name: str, location: str, node: Node) -> Parameter:
    media_type, media = next(iter(_content(index, node).items()), (None, None))
    style = node.get("style", "form" if location in ("query", "cookie") else "simple")
    unescaped = style == "cookie"  # the style "form" without percent-encoding
    style = "form" if unescaped else style
    return Parameter(
        name=name,
        location=location,
        required=location == "path" or node.get("required", False),
        schema=media.schema if media else node.get("schema", True),
        style=style,
        explode=node.get("explode", style == "form"),
        allow_reserved=unescaped or node.get("allowReserved") is True,
        media_type=media_type,
        examples=_examples(index, node) + (media.examples if media else ()),
        pointer=index.pointer_of(node),
        node=node,
    )


def _content(index: Index, node: Node) -> dict[str, Media]:
    return {
        media_type.lower(): Media(
            media.get("schema", True),
            media.get("itemSchema", True),
            _examples(index, media),
            {name: _encoding(one) for name, one in media.get("encoding", {}).items()},
            index.pointer_of(media),
            media,
        )
        for media_type, media in node.get("content", {}).items()
    }


def _encoding(node: Node) -> FieldEncoding:
    style = node.get("style")
    explode = node.get("explode", None if style is None else style == "form")
    return FieldEncoding(node.get("contentType"), style, explode)


def _examples(index: Index, node: Node) -> tuple[Any, ...]:
    named = node.get("examples")
    entries = map(index.resolve, named.values() if isinstance(named, dict) else ())
    values = [
        entry.get("dataValue", entry.get("value"))
        for entry in entries
        if isinstance(entry, dict) and entry.keys() & {"dataValue", "value"}
    ]
    return (node["example"], *values) if "example" in node else tuple(values)
