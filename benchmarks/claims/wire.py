"""Decodes requests as the contract describes them; reply and error types."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from email.message import Message
from email.parser import HeaderParser
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

from benchmarks.claims.contract import Json, Violation, validate

Fields = dict[str, list[Any]]


@dataclass
class Reply:
    status: int
    body: Json | str | None = None
    headers: dict[str, str] = field(default_factory=dict)


class ApiError(Exception):
    def __init__(self, status: int, code: str, detail: str, **extra: Any) -> None:
        super().__init__(detail)
        title = HTTPStatus(status).phrase
        body = {"code": code, "title": title, "status": status, "detail": detail, **extra}
        self.reply = Reply(status, body, {"WWW-Authenticate": "Bearer"} if status == 401 else {})


def invalid(violations: list[Violation]) -> ApiError:
    errors = [{"field": v.field, "message": f"breaks the rule: {v.rule}"} for v in violations]
    return ApiError(400, "invalid_request", "The request is not valid.", errors=errors)


def crash() -> ApiError:
    return ApiError(500, "internal_error", "Something went wrong.")


def unauthorized() -> ApiError:
    return ApiError(401, "unauthorized", "A valid bearer token is needed.")


@dataclass
class Call:
    """A decoded request. `role` is None for missing or unknown credentials."""

    role: str | None
    params: Json = field(default_factory=dict)
    body: Any = None
    filename: str | None = None
    violations: list[Violation] = field(default_factory=list)
    unsupported_media: bool = False

    @property
    def actor(self) -> str:
        return self.role or "agent"


def _number(text: str) -> float:
    value = float(text)
    return int(value) if value.is_integer() else value


def _constant(text: str) -> None:
    raise ValueError(f"{text} is not JSON")


def _json(text: str) -> Any:
    return json.loads(text, parse_float=_number, parse_constant=_constant)


def _fields(text: str, errors: str) -> Fields:
    found: Fields = {}
    for name, value in parse_qsl(text, keep_blank_values=True, errors=errors):
        found.setdefault(name, []).append(value)
    return found


def _coerce(values: list[Any], schema: Json) -> Any:
    """Gives text the schema's type where it can; validation refuses what is left."""
    kind = schema.get("type")
    if kind == "array":
        return [_coerce([value], schema["items"]) for value in values]
    if len(values) != 1:
        return values
    value = values[0]
    if isinstance(value, bytes):
        if schema.get("format") == "binary":
            return value
        value = value.decode()
    if kind == "integer" and re.fullmatch(r"-?[0-9]{1,30}", value):
        return int(value)
    if kind == "boolean" and value in ("true", "false"):
        return value == "true"
    return value


def _object(fields: Fields, schema: Json) -> Json:
    return {name: _coerce(v, schema["properties"].get(name, {})) for name, v in fields.items()}


def _read_parameter(call: Call, spec: Json, source: Fields) -> None:
    name = spec["name"]
    schema = spec.get("schema") or spec["content"]["application/json"]["schema"]
    values = source.get(name.lower() if spec["in"] == "header" else name, [])
    value: Any
    if spec.get("style") == "deepObject" and not any(values):
        members = {
            key[len(name) + 1 : -1]: found
            for key, found in source.items()
            if key.startswith(f"{name}[") and key.endswith("]")
        }
        value = _object(members, schema)
    elif not values:
        if spec.get("required"):
            call.violations.append(Violation(name, "required"))
        elif "default" in schema:
            call.params[name] = schema["default"]
        return
    elif len(values) > 1:
        raise ValueError("repeated parameter")
    elif "content" in spec:
        value = _json(values[0])
    else:
        value = _coerce(values[0].split(",") if schema["type"] == "array" else values, schema)
    call.params[name] = value
    call.violations.extend(validate(value, schema, name))


def _multipart(call: Call, content_type: str, raw: bytes) -> Fields:
    envelope = Message()
    envelope["Content-Type"] = content_type
    boundary = envelope.get_boundary()
    if not boundary:
        raise ValueError("no boundary")
    chunks = (b"\r\n" + raw).split(b"\r\n--" + boundary.encode("latin-1"))
    if len(chunks) < 2 or not chunks[-1].startswith(b"--"):
        raise ValueError("no closing boundary")
    found: Fields = {}
    for chunk in chunks[1:-1]:
        head, _, content = chunk.partition(b"\r\n\r\n")
        part = HeaderParser().parsestr(head.decode(errors="replace").lstrip())
        name = part.get_param("name", header="Content-Disposition")
        if not isinstance(name, str):
            raise ValueError("unnamed part")
        found.setdefault(name, []).append(content)
        if name == "file":
            call.filename = (part.get_filename() or "")[:255] or None
    return found


def _read_body(call: Call, content: Json, content_type: str, raw: bytes) -> None:
    media = content_type.partition(";")[0].strip().lower()
    if not media and not raw:
        call.violations.append(Violation("body", "required"))
        return
    if media not in content:
        call.unsupported_media = True
        return
    schema = content[media]["schema"]
    if media == "multipart/form-data":
        call.body = _object(_multipart(call, content_type, raw), schema)
    elif media == "application/x-www-form-urlencoded":
        call.body = _object(_fields(raw.decode(), "strict"), schema)
    else:
        call.body = _json(raw.decode())
    call.violations.extend(validate(call.body, schema, "body"))


def decode(
    role: str | None,
    operation: Json,
    path: Mapping[str, str],
    query: bytes,
    headers: Mapping[str, str],
    raw: bytes,
) -> Call:
    call = Call(role)
    sources: dict[str, Fields] = {
        "path": {name: [value] for name, value in path.items()},
        "query": _fields(query.decode(errors="replace"), "replace"),
        "header": {name.lower(): [value] for name, value in headers.items()},
    }
    for spec in operation.get("parameters", ()):
        try:
            _read_parameter(call, spec, sources[spec["in"]])
        except (ValueError, RecursionError):
            call.violations.append(Violation(spec["name"], "syntax"))
    if "requestBody" in operation:
        content = operation["requestBody"]["content"]
        try:
            _read_body(call, content, headers.get("content-type", ""), raw)
        except (ValueError, RecursionError):
            call.violations.append(Violation("body", "syntax"))
    return call
