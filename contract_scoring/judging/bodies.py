"""A request's body as a value, and back: JSON, forms, multipart, text and raw bytes."""

import json
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from contract_scoring.contract import FieldEncoding, Media
from contract_scoring.contract.operations import bare_media_type
from contract_scoring.judging.multipart import MULTIPART, FormPart, join_parts, split_parts
from contract_scoring.judging.shape import Shape
from contract_scoring.judging.styles import (
    JSON_STYLE,
    Style,
    best,
    grouped,
    spelt,
    take,
    text_of,
    typed,
)
from contract_scoring.judging.values import ABSENT, Upload, is_json, parse_json

FORM = "application/x-www-form-urlencoded"
OCTETS = "application/octet-stream"
_SILENT = FieldEncoding(None, None, None)

# By field, whether its array is one JSON text and not a part for each item. Services differ on
# this, so a request that was read keeps its own way where that is not the one we would choose.
Packing = Mapping[str, bool]


def has_fields(media_type: str) -> bool:
    return bare_media_type(media_type) in (FORM, MULTIPART)


def is_file(shape: Shape) -> bool:
    """OpenAPI 3.0 says so with `format: binary`, and 3.1 with a media type and no encoding."""
    return any(
        one.get("format") == "binary"
        or (one.get("contentMediaType") and not one.get("contentEncoding") and not one.names)
        for one in (shape, *shape.branches())
    )


def holds_files(shape: Shape, media: Media, name: str) -> bool:
    """Whether the field `name` of a multipart body, whose shape this is, is a file or several."""
    arrays = [one for one in (shape, *shape.branches()) if "array" in one.types]
    inner = arrays[0].item(0) if arrays else shape
    if is_file(inner):
        return True
    untyped = not (inner.types or inner.names or inner.branches() or inner.get("enum"))
    named = bare_media_type(media.encoding.get(name, _SILENT).content_type or "")
    is_text = named in ("", "text/plain") or is_json(named)
    return untyped if is_text else untyped or inner.types == ["string"]


def file_types(shape: Shape, media: Media, name: str) -> list[str]:
    """The media types that the contract allows a file to have; empty where it allows any."""
    shapes = [shape, *shape.branches()]
    shapes += [one.item(0) for one in shapes if "array" in one.types]
    in_schema = (named for one in shapes for named in one.every("contentMediaType"))
    listed = media.encoding.get(name, _SILENT).content_type or next(in_schema, "")
    types = [bare_media_type(one) for one in str(listed).split(",") if one.strip()]
    return [] if {OCTETS, "*/*"} & {*types} else types


def field_style(media: Media | None, name: str) -> Style | None:
    """None where the contract is silent: an object is then JSON, and an array is repeated."""
    encoding = media.encoding.get(name, _SILENT) if media else _SILENT
    if encoding.style or encoding.explode is not None:
        return Style(encoding.style or "form", bool(encoding.explode))
    return JSON_STYLE if is_json((encoding.content_type or "").split(",")[0]) else None


def read_body(shape: Shape, media: Media, media_type: str, body: bytes) -> tuple[Any, Packing]:
    """Bytes where it is neither JSON, a form, nor text that the schema describes."""
    bare = bare_media_type(media_type)
    if bare == FORM:
        pairs = parse_qsl(body.decode(errors="replace"), keep_blank_values=True)
        return _fields(shape, media, [FormPart(name, text.encode()) for name, text in pairs])
    if bare == MULTIPART:
        parts = split_parts(media_type, body)
        return (body, {}) if parts is None else _fields(shape, media, parts)
    if is_json(bare):
        return body if (value := parse_json(body)) is ABSENT else value, {}
    text = body.decode(errors="replace")
    if bare == "text/plain" and is_scalar(shape) and not is_file(shape) and text.encode() == body:
        return typed(shape, Style(), "", [text]), {}
    return body, {}


def write_body(
    body: Any, media: Media | None, media_type: str, packing: Packing
) -> tuple[str, bytes]:
    """The Content-Type and the bytes."""
    if body is ABSENT or isinstance(body, bytes):
        return media_type, body if isinstance(body, bytes) else b""
    if isinstance(body, Upload):
        return media_type, body.content
    if has_fields(media_type) and isinstance(body, dict):
        parts = [
            part
            for name, value in body.items()
            for part in _parts(name, value, field_style(media, name), packing.get(name))
        ]
        if bare_media_type(media_type) == MULTIPART:
            return join_parts(parts)
        return media_type, urlencode([(part.name, part.content) for part in parts]).encode()
    text = json.dumps(body) if is_json(media_type) else text_of(body)
    return media_type, text.encode(errors="replace")


def is_scalar(shape: Shape) -> bool:
    return bool(shape.types) and not {"object", "array"} & {*shape.types}


def _fields(shape: Shape, media: Media, parts: list[FormPart]) -> tuple[dict[str, Any], Packing]:
    values: dict[str, Any] = {}
    packing = {}
    files: dict[str, list[Upload]] = {}
    pairs = []
    for part in parts:
        # Browsers name a JSON part "blob", which does not make it a file.
        if part.filename is None or _is_structured(shape.any_field(part.name)):
            pairs.append((part.name, text_of(part.content)))
        else:
            upload = Upload(part.filename, part.media_type, part.content)
            files.setdefault(part.name, []).append(upload)
    texts, declared = grouped(pairs), [*shape.names, *media.encoding]
    for name in media.encoding:
        if (style := field_style(media, name)) not in (None, JSON_STYLE):
            assert style
            if (value := take(shape.any_field(name), style, name, texts, declared)) is not ABSENT:
                values[name] = value
    for name, held in texts.items():
        as_json = field_style(media, name) == JSON_STYLE
        values[name], packed = _field(shape.any_field(name), held, as_json)
        if isinstance(values[name], list) and packed != as_json:
            packing[name] = packed
    for name, uploads in files.items():
        several = len(uploads) > 1 or shape.any_field(name).may_be("array")
        values[name] = uploads if several else uploads[0]
    order = {name: n for n, name in enumerate(dict.fromkeys(part.name for part in parts))}
    return dict(sorted(values.items(), key=lambda pair: order.get(pair[0], len(order)))), packing


def _is_structured(shape: Shape) -> bool:
    return shape.may_be("object") or (shape.may_be("array") and shape.item(0).may_be("object"))


def _field(shape: Shape, texts: list[str], as_json: bool) -> tuple[Any, bool]:
    """The value, and whether it was sent as one JSON text."""
    plain = typed(shape, Style(), "", texts)
    if not (as_json or _is_structured(shape) or texts[-1].startswith("[")):
        return plain, False
    parsed = [typed(shape, JSON_STYLE, "", [text]) for text in texts]
    if is_scalar(shape) and not as_json:
        return plain, False
    if isinstance(parsed[-1], bytes):
        return parsed[-1] if _is_structured(shape) else plain, False
    if not shape.may_be("array") or (len(parsed) == 1 and isinstance(parsed[0], list)):
        value = parsed[-1] if as_json or _is_structured(shape) else best(shape, [plain, parsed[-1]])
        return value, value is not plain
    return best(shape, [parsed, plain]), False


def _parts(name: str, value: Any, style: Style | None, packed: bool | None) -> Iterator[FormPart]:
    items = value if isinstance(value, list) else [value]
    has_files = any(isinstance(item, Upload) for item in items)
    if style not in (None, JSON_STYLE) and not has_files:
        assert style
        for key, text in spelt(style, name, value):
            yield FormPart(key, text.encode(errors="replace"))
        return
    if not has_files and (style == JSON_STYLE if packed is None else packed):
        items = [value]
    for item in items:
        if isinstance(item, Upload):
            yield FormPart(name, item.content, item.media_type, item.name)
        elif isinstance(item, bytes):
            yield FormPart(name, item, "application/json")
        elif style == JSON_STYLE or isinstance(item, dict | list):
            yield FormPart(name, json.dumps(item).encode(), "application/json")
        else:
            yield FormPart(name, text_of(item).encode(errors="replace"))
