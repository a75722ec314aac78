"""Examples: a folder of them, and the exact request that each one stands for."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from contract_scoring.contract import Contract, Operation, Parameter
from contract_scoring.credentials import authorise
from contract_scoring.errors import ContractError
from contract_scoring.example_file import Example, as_text, parse_example
from contract_scoring.exchange import Request, header

__all__ = ["Example", "example_operation", "example_request", "load_examples", "parse_examples"]

_SEPARATORS = {"spaceDelimited": "%20", "pipeDelimited": "%7C"}


def parse_examples(files: Mapping[str, bytes]) -> tuple[Example, ...]:
    """The examples among `files`, in order of name. Raises `ContractError`."""
    return tuple(parse_example(n, files[n], shown=n) for n in sorted(files) if _is_example(n))


def load_examples(folder: Path) -> tuple[Example, ...]:
    """The examples in `folder` and below it, in order of name. Raises `ContractError`."""
    if not folder.is_dir():
        raise ContractError(f"{folder}: not a folder; name the folder that holds the examples")
    try:
        paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
        return tuple(
            parse_example(name, path.read_bytes(), shown=str(path))
            for name, path in sorted(paths.items())
            if _is_example(name) and not path.is_dir()
        )
    except OSError as error:
        raise ContractError(
            f"{error.filename}: cannot be read ({error.strerror}); repair or remove it"
        ) from None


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
    request = Request(example.method, target, headers, example.body)
    if operation is None or example.status in (401, 403):
        return request
    return authorise(request, contract, operation, credentials)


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
            yield from _pairs(f"{name}[{key}]" if style == "deepObject" else key, item, None)
    elif explode:
        yield from (f"{_encoded(name)}={_encoded(item)}" for item in value)
    else:
        items = [x for pair in value.items() for x in pair] if isinstance(value, dict) else value
        yield f"{_encoded(name)}={_SEPARATORS.get(style, ',').join(map(_encoded, items))}"


def _encoded(value: object) -> str:
    return quote(as_text(value), safe="")
