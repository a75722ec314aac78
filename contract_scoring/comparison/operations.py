"""Compares what two versions of one operation take and give."""

from collections.abc import Iterator
from typing import Any

from contract_scoring.comparison.differences import EFFECTS, Edit
from contract_scoring.comparison.keywords import changed_keys
from contract_scoring.comparison.parts import Comparers
from contract_scoring.comparison.security import security_changes
from contract_scoring.contract import (
    Direction,
    Media,
    Operation,
    Parameter,
    ResponseSpec,
    Schema,
    child,
    media_for,
)
from contract_scoring.contract.grammar import PARTS
from contract_scoring.contract.operations import PLACEHOLDER, bare_media_type
from contract_scoring.verdict import Effect

_PARAMETER_FIELDS = frozenset({*PARTS["parameter"], "name", "in", "required", "style", "explode"})
_SCALARS = {"null", "boolean", "integer", "number", "string"}
Edits = Iterator[Edit]


class OperationComparer:
    def __init__(self, comparers: Comparers, old: Operation, new: Operation) -> None:
        self._comparers, self._old, self._new = comparers, old, new

    def edits(self) -> Edits:
        old, new, comparers = self._old, self._new, self._comparers
        for effect, aspect, text in security_changes(comparers.base, old, comparers.revision, new):
            yield self._edit(effect, "security", aspect, old.security_pointer, text)
        yield from self._parameters()
        yield from self._body()
        yield from self._responses()
        yield from self._unknown("", old.pointer, old.node, new.node, frozenset(PARTS["operation"]))
        callbacks = old.node.get("callbacks", {}), new.node.get("callbacks", {})
        if not comparers.same_map("callback", *callbacks):
            where = child(old.pointer, "callbacks")
            yield self._edit("unclassified", "callbacks", "", where, "changed")

    def _edit(
        self, effect: Effect, part: str, aspect: str, pointer: str, text: str, path: str = ""
    ) -> Edit:
        subject = ", ".join(filter(None, (part, path)))
        message = f"{subject}: {text}" if subject else text
        return Edit(effect, self._old.key, self._old.route, part, path, aspect, pointer, message)

    def _unknown(
        self, part: str, at: str, old: dict[str, Any], new: dict[str, Any], known: frozenset[str]
    ) -> Edits:
        for key in changed_keys(old, new, known):
            if old.get(key, False) is not False or new.get(key, False) is not False:
                yield self._edit("unclassified", part, key, child(at, key), f"{key} changed")

    def _schemas(self, direction: Direction, part: str, at: str, old: Schema, new: Schema) -> Edits:
        for path, found in self._comparers.schemas[direction].differences(old, new, at):
            effect = EFFECTS[direction][found.sense]
            yield self._edit(effect, part, found.aspect, found.pointer, found.message, path)

    def _parameters(self) -> Edits:
        old, new = _parameters_by_place(self._old), _parameters_by_place(self._new)
        for key, parameter in (new | old).items():
            part = f'{parameter.location} parameter "{parameter.name}"'
            at = self._old.pointer
            yield from self._parameter("request", part, at, old.get(key), new.get(key))

    def _parameter(
        self, direction: Direction, part: str, at: str, old: Parameter | None, new: Parameter | None
    ) -> Edits:
        required = (bool(old and old.required), bool(new and new.required))
        if old is None:
            yield self._edit("additive", part, "presence", at, "added")
            if direction == "request" and new and new.required:
                yield self._edit("breaking", part, "required", at, "is now required")
            return
        if new is None:
            yield self._edit("loosened", part, "presence", old.pointer, "removed")
            return
        yield from self._required(direction, part, old.pointer, *required)
        yield from self._schemas(direction, part, old.pointer, old.schema, new.schema)
        types = self._comparers.base.flatten(old.schema).keywords.get("type", ["array"])
        exploded = old.explode != new.explode and not _SCALARS.issuperset(types)
        if exploded or (old.style, old.media_type) != (new.style, new.media_type):
            yield self._edit("unclassified", part, "style", old.pointer, "is encoded differently")
        yield from self._unknown(part, old.pointer, old.node, new.node, _PARAMETER_FIELDS)

    def _required(self, direction: Direction, part: str, at: str, old: bool, new: bool) -> Edits:
        if old != new:
            effect = EFFECTS[direction]["narrower" if new else "wider"]
            text = "is now required" if new else "is no longer required"
            yield self._edit(effect, part, "required", child(at, "required"), text)

    def _body(self) -> Edits:
        old, new, part = self._old.body, self._new.body, "request body"
        if old and new:
            yield from self._required("request", part, old.pointer, old.required, new.required)
            yield from self._content("request", part, old.pointer, old.content, new.content)
        elif old:
            yield self._edit("loosened", part, "presence", old.pointer, "removed")
        elif new:
            yield self._edit("additive", part, "presence", self._old.pointer, "added")
            if new.required:
                yield self._edit("breaking", part, "required", self._old.pointer, "is now required")

    def _responses(self) -> Edits:
        where = child(self._old.pointer, "responses")
        for status in self._old.responses | self._new.responses:
            old, new = self._old.response_for(status), self._new.response_for(status)
            part = f"response {status}"
            if old is None:
                yield self._edit("loosened", part, "presence", where, "added")
            elif new is None:
                # With no way left to succeed, a valid request has nowhere to go.
                stranded = status[0] == "2" and not any(
                    other[0] in "23d" for other in self._new.responses
                )
                effect: Effect = "breaking" if stranded else "additive"
                yield self._edit(effect, part, "presence", old.pointer, "removed")
            else:
                if old.status != status:
                    text = f"is now documented apart from {old.status}"
                    yield self._edit("additive", part, "presence", old.pointer, text)
                yield from self._response(part, old, new)

    def _response(self, part: str, old: ResponseSpec, new: ResponseSpec) -> Edits:
        for key, header in (new.headers | old.headers).items():
            pair = old.headers.get(key), new.headers.get(key)
            name = f'{part} header "{header.name}"'
            yield from self._parameter("response", name, old.pointer, *pair)
        yield from self._content("response", part, old.pointer, old.content, new.content)

    def _content(
        self, direction: Direction, part: str, at: str, old: dict[str, Media], new: dict[str, Media]
    ) -> Edits:
        where = child(at, "content")
        if old and not new:
            yield self._edit("loosened", part, "content", where, "its body is no longer described")
            return
        compared = set()
        for media_type in old | new:
            ours, theirs = media_for(old, media_type), media_for(new, media_type)
            aspect = f"media type {bare_media_type(media_type)}"
            if ours is None:
                effect = EFFECTS[direction]["declared"]
                yield self._edit(effect, part, aspect, where, f"may now be {media_type}")
            elif theirs is None:
                effect = EFFECTS[direction]["narrower"]
                yield self._edit(effect, part, aspect, where, f"may no longer be {media_type}")
            elif (ours, theirs) not in compared:
                compared.add((ours, theirs))
                name = part if len(old) == 1 else f"{part} ({bare_media_type(media_type)})"
                yield from self._media(direction, name, ours, theirs)

    def _media(self, direction: Direction, part: str, old: Media, new: Media) -> Edits:
        yield from self._schemas(direction, part, old.pointer, old.schema, new.schema)
        if old.item_schema is not True or new.item_schema is not True:
            items = old.item_schema, new.item_schema
            yield from self._schemas(direction, f"{part}, each item", old.pointer, *items)
        known = frozenset(PARTS["media type"])
        yield from self._unknown(part, old.pointer, old.node, new.node, known)
        encodings = old.node.get("encoding", {}), new.node.get("encoding", {})
        if not self._comparers.same_map("encoding", *encodings):
            where = child(old.pointer, "encoding")
            yield self._edit("unclassified", part, "encoding", where, "is encoded differently")


def _parameters_by_place(operation: Operation) -> dict[tuple[str, str | int], Parameter]:
    """A path parameter is known by its position, since its name is never sent."""
    positions = {name: n for n, name in enumerate(PLACEHOLDER.findall(operation.path))}

    def place(parameter: Parameter) -> str | int:
        if parameter.location == "path":
            return positions.get(parameter.name, parameter.name)
        if parameter is operation.querystring:
            return ""
        return parameter.name.lower() if parameter.location == "header" else parameter.name

    parameters = (*operation.parameters, operation.querystring)
    return {(one.location, place(one)): one for one in parameters if one}
