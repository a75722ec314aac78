"""Examples: a folder of them, and the exact request that each one stands for."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from contract_scoring.contract import Contract, Operation, Parameter, media_for
from contract_scoring.credentials import authorise
from contract_scoring.errors import ContractError
from contract_scoring.example_file import Example, as_text, parse_example
from contract_scoring.exchange import Request, header
from contract_scoring.judging.bodies import file_types, holds_files
from contract_scoring.judging.multipart import BOUNDARY, MULTIPART, join_parts, split_parts
from contract_scoring.judging.shape import Shape
from contract_scoring.probing.files import media_type_for
from contract_scoring.text import to_text

__all__ = [
    "Example",
    "example_operation",
    "example_request",
    "load_examples",
    "parse_examples",
    "uploads_among",
]

_SEPARATORS = {"spaceDelimited": "%20", "pipeDelimited": "%7C"}


def parse_examples(files: Mapping[str, bytes]) -> tuple[Example, ...]:
    """The examples among `files`, in order of name. Raises `ContractError`."""
    return _parse(files, files.__getitem__, str)


def load_examples(folder: Path) -> tuple[Example, ...]:
    """The examples in `folder` and below it, in order of name. Raises `ContractError`."""
    if not folder.is_dir():
        raise ContractError(f"{folder}: not a folder; name the folder that holds the examples")
    try:
        names = {p.relative_to(folder).as_posix() for p in folder.rglob("*") if not p.is_dir()}
        return _parse(names, lambda n: (folder / n).read_bytes(), lambda n: str(folder / n))
    except OSError as error:
        raise ContractError(
            f"{error.filename}: cannot be read ({error.strerror}); repair or remove it"
        ) from None


def uploads_among(names: Collection[str], read: Callable[[str], bytes]) -> set[str]:
    """The files that the examples upload, which a caller has to keep with them, byte for byte."""
    found = set()

    def note(example: str, path: str) -> bytes:
        found.add(_upload_name(names, example, path))
        return b""

    for name in filter(_is_example, names):
        if "multipart" in to_text(data := read(name)):
            with suppress(ContractError):  # whoever parses it is told
                parse_example(name, data, name, partial(note, name))
    return found - {""}


def example_operation(example: Example, contract: Contract) -> Operation | None:
    return _locate(example, contract)[0]


def example_request(
    example: Example, contract: Contract, credentials: Mapping[str, str]
) -> Request:
    """Adds the base path, the body's media type and the credential, each only where it is missing.

    An example that expects 401 or 403 is about its credential, so it never gets one.
    """
    operation, target = _locate(example, contract)
    parameters = operation.parameters if operation else ()
    declared = {entry.name: entry for entry in parameters if entry.location == "query"}
    pairs = [p for name, value in example.query for p in _pairs(name, value, declared.get(name))]
    if pairs:
        target += ("&" if "?" in target else "?") + "&".join(pairs)
    headers = example.headers
    if example.body and header(headers, "Content-Type") is None:
        headers += (("Content-Type", _media_type(operation)),)
    body = _with_files_named(contract, operation, example) if operation else example.body
    request = Request(example.method, target, headers, body)
    if operation is None or example.status in (401, 403):
        return request
    return authorise(request, contract, operation, credentials)


def _parse(
    names: Collection[str], read: Callable[[str], bytes], shown: Callable[[str], str]
) -> tuple[Example, ...]:
    def upload(example: str, path: str) -> bytes | None:
        return read(name) if (name := _upload_name(names, example, path)) else None

    uploads = uploads_among(names, read)  # one of them may be JSON
    return tuple(
        parse_example(name, read(name), shown(name), partial(upload, name))
        for name in sorted(names)
        if _is_example(name) and name not in uploads
    )


def _upload_name(names: Collection[str], example: str, path: str) -> str:
    """Specmatic's paths start where it is run, so any end of one will do. Empty if none does."""
    steps = PurePosixPath(path).parts
    candidates = (
        posixpath.normpath(folder.joinpath(*steps[start:]))
        for start in range(len(steps))
        for folder in PurePosixPath(example).parents
    )
    return next((name for name in candidates if name in names), "")


def _with_files_named(contract: Contract, operation: Operation, example: Example) -> bytes:
    """Servers take a part for a file only if it has a file name, and most ask for its type."""
    media_type = header(example.headers, "Content-Type") or ""
    media = operation.body and media_for(operation.body.content, MULTIPART)
    parts = split_parts(media_type, example.body) if BOUNDARY in media_type else None
    if not media or not parts:
        return example.body
    named = []
    for part in parts:
        field = Shape(contract, "request", media.schema).any_field(part.name)
        if part.filename or (field.schema is not True and holds_files(field, media, part.name)):
            filename = part.filename or part.name
            kind = part.media_type or media_type_for(filename, file_types(field, media, part.name))
            part = part._replace(filename=filename, media_type=kind)
        named.append(part)
    return join_parts(named)[1]


def _is_example(name: str) -> bool:
    """Editors and archivers leave hidden files, backups and `__MACOSX` folders behind."""
    path = PurePosixPath(name)
    litter = any(part.startswith((".", "~$")) or part == "__MACOSX" for part in path.parts)
    return path.suffix.lower() == ".json" and not litter


def _locate(example: Example, contract: Contract) -> tuple[Operation | None, str]:
    """The operation, and the path on the wire. The example may or may not spell the base path."""
    path = quote(re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", example.path), safe="/?%:@!$&'()*+,;=")
    others = (operation.base_path for operation in contract.operations.values())
    for base in dict.fromkeys([contract.base_path, *others, ""]):
        target = quote(base, safe="/%:@") + path
        if found := contract.match(example.method, target):
            return found[0], target
    return None, quote(contract.base_path, safe="/%:@") + path


def _media_type(operation: Operation | None) -> str:
    documented = operation.body.content if operation and operation.body else {}
    named = sorted((m for m in documented if "*" not in m), key=lambda media: "json" not in media)
    return named[0] if named else "application/json"


def _pairs(name: str, value: Any, parameter: Parameter | None) -> Iterator[str]:
    """A query value in the style that the contract gives its parameter."""
    style, explode = (parameter.style, parameter.explode) if parameter else ("form", True)
    if value is None:
        return
    if not isinstance(value, list | dict) or (parameter and parameter.media_type):
        yield f"{_encoded(name)}={_encoded(value)}"
    elif isinstance(value, dict) and (explode or style == "deepObject"):
        for key, item in value.items():
            deep = style == "deepObject"
            within = parameter if deep and isinstance(item, dict) else None
            yield from _pairs(f"{name}[{key}]" if deep else key, item, within)
    elif explode:
        yield from (f"{_encoded(name)}={_encoded(item)}" for item in value)
    else:
        items = [x for pair in value.items() for x in pair] if isinstance(value, dict) else value
        yield f"{_encoded(name)}={_SEPARATORS.get(style, ',').join(map(_encoded, items))}"


def _encoded(value: object) -> str:
    return quote(as_text(value), safe="")
