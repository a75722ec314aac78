"""Reads one file in Specmatic's example format, as people write them."""

import difflib
import json
import re
from dataclasses import dataclass
from typing import Any, NoReturn
from urllib.parse import urlencode

from msgspec import Struct

from contract_scoring.errors import ContractError
from contract_scoring.exchange import Headers, header

_METHODS = ("GET", "PUT", "POST", "DELETE", "OPTIONS", "HEAD", "PATCH", "TRACE")
_REQUEST_KEYS = ("method", "path", "query", "headers", "body", "form-fields")
_HEADER_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
# Specmatic fills these with a random value, and a verdict must not depend on chance.
_PLACEHOLDER = re.compile(
    r"\((\w+:)?(string|number|integer|boolean|datetime|date|time|uuid|email|url|anyvalue)\)"
)
FRAMING_HEADERS = ("host", "content-length", "connection", "transfer-encoding")  # the transport's
_NOT_SENT = (*FRAMING_HEADERS, "specmatic-response-code")  # that one gives the answer away


class Example(Struct, frozen=True, kw_only=True):
    """A request that fits the seed data, and the status it must get."""

    name: str  # its file
    method: str
    path: str  # as written: no base path, perhaps with a query string
    status: int
    query: tuple[tuple[str, Any], ...] = ()  # values as in the file: scalars, lists or objects
    headers: Headers = ()
    body: bytes = b""
    response: Any = None  # `http-response` as written; its values are only illustrative


def parse_example(name: str, data: bytes, shown: str) -> Example:
    """Raises `ContractError`, which calls the file `shown`."""
    file = _File(shown, _text(shown, data))
    document = file.document()
    request = file.section(document, "http-request")
    response = file.section(document, "http-response")
    for key in request:
        if key not in _REQUEST_KEYS:
            close = difflib.get_close_matches(key.lower(), _REQUEST_KEYS, n=1, cutoff=0.7)
            remedy = f'did you mean "{close[0]}"?' if close else f"use {', '.join(_REQUEST_KEYS)}"
            file.refuse(key, f'"{key}" is not supported in a request; {remedy}')
    method, path, status = request.get("method"), request.get("path"), response.get("status")
    if not isinstance(method, str) or method.upper() not in _METHODS:
        file.refuse("method", f'the request needs a "method": one of {", ".join(_METHODS)}')
    if not isinstance(path, str) or not path.startswith("/"):
        file.refuse("path", 'the request needs a "path" that starts with "/"')
    if not re.fullmatch(r"[2-5][0-9][0-9]", str(status)):
        file.refuse("status", 'the response needs a "status": a whole number from 200 to 599')
    for key, value in request.items():
        if found := _placeholder(path.split("/") if key == "path" else value):
            file.refuse(key, f"{found} would be a random value; write one that fits the seed data")
    headers, body = _headers(file, request), request.get("body")
    form = "x-www-form-urlencoded" in (header(headers, "Content-Type") or "")
    if fields := file.mapping(request, "form-fields") or (form and isinstance(body, dict) and body):
        media, content = "application/x-www-form-urlencoded", _form(fields)
    elif isinstance(body, str):
        media, content = "", body
    else:
        media, content = "", "" if body is None else json.dumps(body, ensure_ascii=False)
    if media and header(headers, "Content-Type") is None:
        headers += (("Content-Type", media),)
    return Example(
        name=name,
        method=method.upper(),
        path=path,
        status=int(str(status)),
        query=tuple(file.mapping(request, "query").items()),
        headers=headers,
        body=content.encode(),
        response=response,
    )


def as_text(value: object) -> str:
    """A JSON value as a header, query or form carries it."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class _File:
    name: str
    text: str

    def refuse(self, key: str, problem: str, *, last: bool = False) -> NoReturn:
        """Blame the line where `key` is written, or the first line where it is missing."""
        quoted = re.escape(json.dumps(key, ensure_ascii=False))
        places = [found.start() for found in re.finditer(rf"{quoted}\s*:", self.text)] or [0]
        line = self.text.count("\n", 0, places[-1 if last else 0]) + 1
        raise ContractError(f"{self.name}:{line}: {problem}")

    def document(self) -> dict[str, Any]:
        if not self.text.strip():
            raise ContractError(f"{self.name}:1: the file is empty; write an example or delete it")
        try:
            document = json.loads(self.text, object_pairs_hook=self._without_repeats)
            json.dumps(document, allow_nan=False, ensure_ascii=False).encode()
        except json.JSONDecodeError as error:
            raise ContractError(
                f"{self.name}:{error.lineno}: not valid JSON ({error.msg}); "
                "look for a comment, a trailing comma or a missing quote"
            ) from None
        except (ValueError, RecursionError) as error:
            raise ContractError(
                f"{self.name}:1: holds a value that cannot be sent as JSON ({error}); "
                "to send it anyway, write the body as one string"
            ) from None
        if not isinstance(document, dict):
            self.refuse("", 'an example is one object with "http-request" and "http-response"')
        if "partial" in document and "http-request" not in document:
            self.refuse("partial", "a partial example has random values; write the whole request")
        return document

    def section(self, document: dict[str, Any], key: str) -> dict[str, Any]:
        if not document.get(key):
            self.refuse(key, f'"{key}" is missing or empty; add it, or move this file elsewhere')
        return self.mapping(document, key)

    def mapping(self, parent: dict[str, Any], key: str) -> dict[str, Any]:
        value = parent.get(key)
        if value is not None and not isinstance(value, dict):
            self.refuse(key, f'"{key}" must be an object: {{"name": value}}')
        return value or {}

    def _without_repeats(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        seen: dict[str, Any] = {}
        for key, value in pairs:
            if key in seen:
                self.refuse(key, f'"{key}" is written twice in one object; keep one', last=True)
            seen[key] = value
        return seen


def _text(name: str, data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ContractError(f"{name}:{line}: not UTF-8 text; save the file as UTF-8") from None


def _headers(file: _File, request: dict[str, Any]) -> Headers:
    headers = []
    for name, value in file.mapping(request, "headers").items():
        text = ",".join(map(as_text, value)) if isinstance(value, list) else as_text(value)
        if not _HEADER_NAME.fullmatch(name) or re.search(r"[\x00-\x08\x0a-\x1f\x7f]", text):
            file.refuse(name, f"header {name!r} has a character that HTTP forbids; remove it")
        if value is not None and name.lower() not in _NOT_SENT:
            headers.append((name, text.strip()))
    return tuple(headers)


def _form(fields: dict[str, Any]) -> str:
    lists = {name: value if isinstance(value, list) else [value] for name, value in fields.items()}
    return urlencode([(name, as_text(item)) for name, items in lists.items() for item in items])


def _placeholder(value: object) -> str | None:
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, dict | list):
            pending.extend(item.values() if isinstance(item, dict) else item)
        elif isinstance(item, str) and _PLACEHOLDER.fullmatch(item):
            return item
    return None
