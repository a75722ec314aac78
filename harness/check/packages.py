"""The Python packages that a repository asks for, as plain requirements."""

import posixpath
import re
import tomllib
from collections.abc import Iterator, Sequence

from harness.check.trees import Tree, joined
from harness.errors import InputError
from harness.files import plain_text

_OPTION = re.compile(r"(--[\w-]+|-\w)[=\s]*(.*)")
_ITSELF = re.compile(r"\.?/?(\[.*\])?")  # `-e .`: the workspace is importable as it is
_OF_NO_EFFECT = ("--require-hashes", "--prefer-binary", "--only-binary", "--no-binary")


def declared_packages(tree: Tree, folders: Sequence[str]) -> list[str]:
    """From the first requirements.txt in `folders`, or else the first pyproject.toml."""
    for name, read in (("requirements.txt", requirements), ("pyproject.toml", _dependencies)):
        for folder in folders:
            if (path := joined(folder, name)) in tree:
                return list(read(tree, path))
    return []


def requirements(tree: Tree, path: str, including: Sequence[str] = ()) -> Iterator[str]:
    for number, line in _logical_lines(_text(tree, path)):
        option, value = found.groups() if (found := _OPTION.fullmatch(line)) else ("", line)
        if option in ("-r", "--requirement"):
            other = joined(posixpath.dirname(path), value)
            if other not in tree:
                raise InputError(f"{path}:{number}: git keeps no file {other}; correct the path.")
            if other not in (path, *including):
                yield from requirements(tree, other, (path, *including))
        elif option in _OF_NO_EFFECT or (option in ("", "-e") and _ITSELF.fullmatch(value)):
            continue
        elif option or line.startswith((".", "/", "-")):
            # Leaving out a private index could install a stranger's package of the same name.
            raise InputError(
                f'{path}:{number}: "{option or line}" cannot be used here; name a file of plain '
                "requirements in `install`, and give pip its options in PIP_* variables."
            )
        else:
            yield line


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    held = ""
    for number, raw in enumerate([*text.splitlines(), ""], 1):
        held += re.sub(r"(^|\s)#.*", "", raw).rstrip()
        if held.endswith("\\"):
            held = held[:-1]
            continue
        if line := re.sub(r"\s--hash[=\s]+\S+", "", held).strip():
            yield number, line
        held = ""


def _dependencies(tree: Tree, path: str) -> Iterator[str]:
    try:
        project = tomllib.loads(_text(tree, path)).get("project", {})
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: is not valid TOML ({error}); correct it.") from None
    listed = project.get("dependencies", []) if isinstance(project, dict) else None
    if not isinstance(listed, list):
        raise InputError(f"{path}: project.dependencies should be a list; correct it.")
    yield from map(str, listed)


def _text(tree: Tree, path: str) -> str:
    return plain_text(tree[path]).decode(errors="replace")
