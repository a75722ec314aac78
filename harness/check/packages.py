"""The Python packages that a repository asks for, as plain requirements."""

import posixpath
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from contract_scoring.text import to_text
from harness.check.trees import Tree, joined
from harness.errors import InputError
from harness.files import plain_text
from harness.sandbox.runtimes import package_name

_OPTION = re.compile(r"(--[\w-]+|-\w)[=\s]*(.*)")
_ITSELF = re.compile(r"\.?/?(\[.*\])?")  # `-e .`: the workspace is importable as it is
_EXPORT = (
    "export the requirements to a .txt file for `install`, or give a `dockerfile` and its `context`"
)
_OF_NO_EFFECT = ("--require-hashes", "--prefer-binary", "--only-binary", "--no-binary")


def declared_packages(tree: Tree, folders: Sequence[str], *, locked: bool) -> list[str]:
    """From the first requirements.txt in `folders`, or else the first pyproject.toml.

    With `locked`, what the latter says to uv and Poetry counts too.
    """
    of_a_project = _with_tools if locked else _dependencies
    for name, read in (("requirements.txt", requirements), ("pyproject.toml", of_a_project)):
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


def locked_versions(tree: Tree, folders: Sequence[str]) -> list[str]:
    """Constraints from the uv or Poetry lock file of the pyproject.toml, if that is what counts."""
    if any(joined(folder, "requirements.txt") in tree for folder in folders):
        return []
    owner = next((one for one in folders if joined(one, "pyproject.toml") in tree), None)
    path = None if owner is None else _lock_file(tree, owner)
    packages = read_toml(tree, path).get("package", []) if path else []
    if not isinstance(packages, list) or not all("name" in table(one) for one in packages):
        raise InputError(f"{path}: is not a lock file of uv or Poetry; lock again.")
    counts, constraints = Counter(one["name"] for one in packages), []
    wanted = set(map(package_name, declared_packages(tree, folders, locked=True)))
    for package in packages:
        name, source = package["name"], table(package, "source")
        if source.keys() & {"editable", "virtual"}:
            continue
        if source and "registry" not in source:
            if package_name(name) in wanted:
                raise InputError(f"{path}: {name} does not come from the package index; {_EXPORT}.")
            constraints.append(f"{name}==0+not.from.the.index")  # fails only if it is needed
            continue
        marker = _marker(package) if counts[name] > 1 else ""
        if "version" in package and (marker or counts[name] == 1):
            constraints.append(f"{name}=={package['version']}" + f" ; {marker}" * bool(marker))
    return constraints


def read_toml(tree: Tree, path: str) -> dict[str, Any]:
    try:
        return tomllib.loads(_text(tree, path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: is not valid TOML ({error}); correct it.") from None


def table(value: Any, *keys: str) -> dict[str, Any]:
    """Empty where there is none."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def upwards(folder: str) -> list[str]:
    return [folder, *upwards(posixpath.dirname(folder))] if folder else [""]


def _lock_file(tree: Tree, folder: str) -> str | None:
    """That of a uv workspace lies at its root."""
    paths = [joined(folder, "poetry.lock"), *(joined(one, "uv.lock") for one in upwards(folder))]
    return next((path for path in paths if path in tree), None)


def _marker(package: dict[str, Any]) -> str:
    """Where one of several locked versions applies."""
    own = table(package, "markers").get("main") or package.get("markers")
    forks = [own] if isinstance(own, str) else package.get("resolution-markers", [])
    return " or ".join(f"({fork})" for fork in forks)


def _dependencies(tree: Tree, path: str) -> Iterator[str]:
    document = read_toml(tree, path)
    listed = table(document, "project").get("dependencies", [])
    if not isinstance(listed, list) or not isinstance(document.get("project", {}), dict):
        raise InputError(f"{path}: project.dependencies should be a list; correct it.")
    yield from map(str, listed)


def _with_tools(tree: Tree, path: str) -> Iterator[str]:
    document, listed = read_toml(tree, path), list(_dependencies(tree, path))
    uv, poetry = table(document, "tool", "uv"), table(document, "tool", "poetry")
    # Leaving out another source could install a stranger's package of the same name.
    names = set(map(package_name, listed))
    for name in (name for name in table(uv, "sources") if package_name(name) in names):
        raise InputError(f"{path}: {name} does not come from the package index; {_EXPORT}.")
    if uv.keys() & {"index", "index-url", "extra-index-url"} or "source" in poetry:
        raise InputError(f"{path}: names a package index of its own; {_EXPORT}.")
    yield from listed
    for name, wanted in {} if listed else table(poetry, "dependencies").items():
        if name == "python" or table(wanted).get("optional"):
            continue
        if joined(posixpath.dirname(path), "poetry.lock") not in tree:
            raise InputError(f"{path}: git keeps no poetry.lock beside it; run `poetry lock`.")
        extras, marker = ",".join(table(wanted).get("extras", ())), table(wanted).get("markers")
        yield name + f"[{extras}]" * bool(extras) + f" ; {marker}" * bool(marker)


def _text(tree: Tree, path: str) -> str:
    return to_text(plain_text(tree[path]))
