"""Reads one file in Specmatic's example format, as people write them."""

import difflib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, NoReturn
from urllib.parse import urlencode

from msgspec import Struct

from contract_scoring.errors import ContractError
from contract_scoring.exchange import Headers, header
from contract_scoring.judging.multipart import FormPart, join_parts
from contract_scoring.text import exact_text

_PARTS = "multipart-formdata"
_PART_KEYS = ("name", "content", "filename", "contentType", "contentEncoding")
_REQUEST_KEYS = ("method", "path", "query", "headers", "body", "form-fields", _PARTS)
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
    any_refusal: bool = False  # written as `4XX`; `status` is then 400, and stands for them all


def parse_example(
    name: str, data: bytes, shown: str, upload: Callable[[str], bytes | None] = lambda _: None
) -> Example:
    """Raises `ContractError`, which calls the file `shown`. `upload` finds a file that it names."""
    file = _File(shown, exact_text(data, shown, ContractError))
    document = file.document()
    request = file.section(document, "http-request")
    response = file.section(document, "http-response")
    for key in request:
        if key not in _REQUEST_KEYS:
            close = difflib.get_close_matches(key.lower(), _REQUEST_KEYS, n=1, cutoff=0.7)
            remedy = f'did you mean "{close[0]}"?' if close else f"use {', '.join(_REQUEST_KEYS)}"
            file.refuse(key, f'"{key}" is not supported in a request; {remedy}')
    method, path, status = request.get("method"), request.get("path"), response.get("status")
    if not isinstance(method, str) or not _HEADER_NAME.fullmatch(method):  # the same syntax
        file.refuse("method", 'the request needs a "method", such as GET or POST')
    if not isinstance(path, str) or not path.startswith("/"):
        file.refuse("path", 'the request needs a "path" that starts with "/"')
    any_refusal = str(status).upper() == "4XX"
    if not any_refusal and not re.fullmatch(r"[2-5][0-9][0-9]", str(status)):
        file.refuse("status", 'the response needs a "status": a number from 200 to 599, or "4XX"')
    for key, value in request.items():
        if found := _placeholder(path.split("/") if key == "path" else value):
            file.refuse(key, f"{found} would be a random value; write one that fits the seed data")
    headers = _headers(file, request)
    if request.get(_PARTS):
        if request.get("body") or request.get("form-fields"):
            file.refuse(_PARTS, f'a request has one body; put everything in "{_PARTS}"')
        media, content = join_parts(_parts(file, request[_PARTS], upload))
        headers = tuple(pair for pair in headers if pair[0].lower() != "content-type")
    else:
        media, content = _body(file, request, headers)
    if media and header(headers, "Content-Type") is None:
        headers += (("Content-Type", media),)
    return Example(
        name=name,
        method=method.upper(),
        path=path,
        status=400 if any_refusal else int(str(status)),
        query=tuple(file.mapping(request, "query").items()),
        headers=headers,
        body=content,
        response=response,
        any_refusal=any_refusal,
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


def _headers(file: _File, request: dict[str, Any]) -> Headers:
    headers = []
    for name, value in file.mapping(request, "headers").items():
        text = ",".join(map(as_text, value)) if isinstance(value, list) else as_text(value)
        if not _HEADER_NAME.fullmatch(name) or re.search(r"[\x00-\x08\x0a-\x1f\x7f]", text):
            file.refuse(name, f"header {name!r} has a character that HTTP forbids; remove it")
        if value is not None and name.lower() not in _NOT_SENT:
            headers.append((name, text.strip()))
    return tuple(headers)


def _body(file: _File, request: dict[str, Any], headers: Headers) -> tuple[str, bytes]:
    body = request.get("body")
    form = "x-www-form-urlencoded" in (header(headers, "Content-Type") or "")
    if fields := file.mapping(request, "form-fields") or (form and isinstance(body, dict) and body):
        return "application/x-www-form-urlencoded", _form(fields).encode()
    return "", b"" if body is None else as_text(body).encode()


def _parts(file: _File, entries: Any, upload: Callable[[str], bytes | None]) -> list[FormPart]:
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        file.refuse(_PARTS, f'"{_PARTS}" must be a list: [{{"name": "title", "content": "Q3"}}]')
    parts = []
    for entry in entries:
        for key in entry:
            if key not in _PART_KEYS:
                file.refuse(key, f'"{key}" is not supported in a part; use {", ".join(_PART_KEYS)}')
        name, media = entry.get("name"), as_text(entry.get("contentType") or "")
        if not isinstance(name, str) or not entry.keys() & {"content", "filename"}:
            file.refuse(_PARTS, 'each part needs a "name", and a "content" or a "filename"')
        if not (media.isascii() and media.isprintable()):
            file.refuse("contentType", f"{media!r} is not a media type; write one like image/png")
        if entry.get("contentEncoding") not in (None, "identity"):
            file.refuse("contentEncoding", "parts are sent as they are; remove the contentEncoding")
        path = as_text(entry.get("filename") or "").removeprefix("@").replace("\\", "/")
        content = as_text(entry["content"]).encode() if "content" in entry else upload(path)
        if content is None:
            file.refuse(
                "filename",
                f'there is no file "{path}" among the examples; put it beside this one, '
                'or give its text as "content"',
            )
        if not media and isinstance(entry.get("content"), dict | list):
            media = "application/json"
        parts.append(FormPart(name, content, media, PurePosixPath(path).name or None))
    return parts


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
