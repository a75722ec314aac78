"""From files, on disk or in memory, to a contract."""

import posixpath
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from contract_scoring.contract.bundling import Reader, bundle
from contract_scoring.contract.index import CircularReference
from contract_scoring.contract.limits import MAX_BYTES
from contract_scoring.contract.model import Contract
from contract_scoring.contract.soundness import make_sound
from contract_scoring.errors import ContractError


def load_contract(path: Path) -> Contract:
    return _build(_disk_reader(path), path.name, posixpath.dirname(path.as_posix()))


def parse_contract(files: Mapping[str, bytes], entry: str) -> Contract:
    """The same object for the same content, whatever else `files` holds."""
    folder, name = posixpath.split(posixpath.normpath(entry))

    def read(file: str) -> bytes:
        content = files.get(posixpath.join(folder, file))
        if content is None:
            raise LookupError("there is no such file")
        return content

    def noting(file: str) -> bytes:
        return used.setdefault(posixpath.join(folder, file), read(file))

    used: dict[str, bytes] = {}
    latest = _latest(folder, name, files.get(posixpath.join(folder, name)))
    for sources, contract in latest:
        if all(files.get(file) == content for file, content in sources.items()):
            return contract
    contract = _build(noting, name, folder)
    latest[:] = [(used, contract), *latest[:3]]
    return contract


@lru_cache(maxsize=128)
def _latest(folder: str, name: str, text: bytes | None) -> list[tuple[dict[str, bytes], Contract]]:
    """The last contracts that began with this file, each with every file that it read."""
    return []


def _disk_reader(entry: Path) -> Reader:
    def read(name: str) -> bytes:
        path = entry.parent / name
        try:
            if name != entry.name and not path.resolve().is_relative_to(entry.parent.resolve()):
                raise LookupError("it is a link out of the contract's folder")
            if path.is_dir():
                raise LookupError("it is a folder")
            if name != entry.name and path.exists() and not path.is_file():
                raise LookupError("it is not a regular file")
            with path.open("rb") as file:
                return file.read(MAX_BYTES + 1)
        except OSError as error:
            raise LookupError((error.strerror or str(error)).lower()) from None
        except (ValueError, RuntimeError) as error:  # a null in the name; a loop of links
            raise LookupError(str(error)) from None

    return read


def _build(read: Reader, entry: str, folder: str) -> Contract:
    def read_or_refuse(name: str) -> bytes:
        try:
            return read(name)
        except LookupError as error:
            if name != entry:
                raise
            raise ContractError(
                f"{posixpath.join(folder, entry)}: cannot be read: {error.args[0]}; "
                "give the path of an OpenAPI file"
            ) from None

    bundled = bundle(read_or_refuse, entry, folder)
    try:
        return Contract(bundled, make_sound(bundled))
    except CircularReference as error:
        raise bundled.error(
            error.args[0], "this $ref leads back to itself; point it at a definition"
        ) from None
