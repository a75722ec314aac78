"""From files, on disk or in memory, to a contract."""

import posixpath
from collections.abc import Callable, Mapping
from functools import lru_cache
from os import PathLike
from pathlib import Path

from contract_scoring.contract.addresses import is_remote, mapped
from contract_scoring.contract.bundling import bundle
from contract_scoring.contract.index import CircularReference
from contract_scoring.contract.limits import MAX_BYTES
from contract_scoring.contract.model import Contract
from contract_scoring.contract.soundness import make_sound
from contract_scoring.errors import ContractError

_Opener = Callable[[str, str], bytes]  # by folder and path in it; LookupError says why not


def load_contract(path: Path, refs: Mapping[str, str | PathLike[str]] | None = None) -> Contract:
    """`refs` maps the start of a URL to the folder that holds a copy of what is there."""

    def read(folder: str, name: str) -> bytes:
        named = name == "." or Path(folder, name) == path
        return _read_file(Path(folder, name), None if named else Path(folder))

    folders = {url: Path(folder).as_posix() for url, folder in (refs or {}).items()}
    return _build(read, path.name, posixpath.dirname(path.as_posix()), folders)


def parse_contract(
    files: Mapping[str, bytes], entry: str, refs: Mapping[str, str] | None = None
) -> Contract:
    """The same object for the same content, whatever else `files` holds.

    The folders of `refs` are among `files`.
    """
    entry = posixpath.normpath(entry)
    used: dict[str, bytes] = {}

    def read(folder: str, name: str) -> bytes:
        file = posixpath.normpath(posixpath.join(folder, name))
        if file not in files:
            raise LookupError("there is no such file")
        return used.setdefault(file, files[file])

    latest = _latest(entry, files.get(entry), frozenset((refs or {}).items()))
    for sources, contract in latest:
        if all(files.get(file) == content for file, content in sources.items()):
            return contract
    contract = _build(read, posixpath.basename(entry), posixpath.dirname(entry), refs or {})
    latest[:] = [(used, contract), *latest[:3]]
    return contract


@lru_cache(maxsize=128)
def _latest(
    entry: str, text: bytes | None, refs: frozenset[tuple[str, str]]
) -> list[tuple[dict[str, bytes], Contract]]:
    """The last contracts that began with this file, each with every file that it read."""
    return []


def _read_file(path: Path, within: Path | None) -> bytes:
    """`within` is None for a file that the user named, which may be a link or a pipe."""
    try:
        if within and not path.resolve().is_relative_to(within.resolve()):
            raise LookupError("it is a link out of the contract's folder")
        if path.is_dir():
            raise LookupError("it is a folder")
        if within and path.exists() and not path.is_file():
            raise LookupError("it is not a regular file")
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LookupError((error.strerror or str(error)).lower()) from None
    except (ValueError, RuntimeError) as error:  # a null in the name; a loop of links
        raise LookupError(str(error)) from None


def _build(open_file: _Opener, entry: str, home: str, refs: Mapping[str, str]) -> Contract:
    def read(file: str) -> tuple[str, bytes]:
        folder, path = home, file
        if file != entry and is_remote(file):
            prefix, path = mapped(file, refs)
            folder = refs[prefix]
        name = posixpath.normpath(posixpath.join(folder, path))
        try:
            return name, open_file(folder, path)
        except LookupError as error:
            if file == entry:
                raise ContractError(
                    f"{name}: cannot be read: {error.args[0]}; give the path of an OpenAPI file"
                ) from None
            raise LookupError(
                f"cannot be read from {name}: {error.args[0]}; correct the path"
            ) from None

    bundled = bundle(read, entry)
    try:
        return Contract(bundled, make_sound(bundled))
    except CircularReference as error:
        raise bundled.error(
            error.args[0], "this $ref leads back to itself; point it at a definition"
        ) from None
