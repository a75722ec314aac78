"""The version of Python that a repository declares."""

import re
from collections.abc import Iterator

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from contract_scoring.text import to_text
from harness.check.packages import read_toml, table, upwards
from harness.check.trees import Tree, joined
from harness.errors import InputError
from harness.sandbox.wheels import DEBIAN_PYTHON

_MINORS = (*range(11, 20), 10, 9, 8)  # in the order in which they are preferred
_REMEDY = "name one from 3.8 on in `python`, or give a `dockerfile` and its `context`"


def declared_python(tree: Tree, folder: str) -> str | None:
    """None where Debian's will do. The declaration nearest to `folder` counts."""
    for path, wanted in _declarations(tree, folder):
        try:
            allowed = SpecifierSet(wanted)
        except InvalidSpecifier:
            raise InputError(
                f'{path}: "{wanted}" names no version of CPython; {_REMEDY}.'
            ) from None
        if DEBIAN_PYTHON in allowed:
            return None
        for minor in _MINORS:
            if f"3.{minor}.99" in allowed and minor != 11:
                return f"3.{minor}"
            if exact := list(
                allowed.filter(f"3.{minor}.{patch}" for patch in range(30 if minor != 11 else 15))
            ):
                return exact[-1]
        raise InputError(f"{path}: no Python that can be had is {wanted}; {_REMEDY}.")
    return None


def _declarations(tree: Tree, folder: str) -> Iterator[tuple[str, str]]:
    folders = upwards(folder)
    for path in (
        joined(one, name) for one in folders for name in (".python-version", "runtime.txt")
    ):
        lines = to_text(tree.get(path, b"")).splitlines()
        first = next((line.strip() for line in lines if line.strip()[:1] not in ("", "#")), "")
        if found := re.match(r"(?:c?python-?)?(\d\.\d+)", first):
            yield path, f"=={found[1]}.*"
        elif first.startswith(("pypy", "graalpy")):  # any other word may name a virtual environment
            yield path, first
    for path in (joined(one, "pyproject.toml") for one in folders):
        project = read_toml(tree, path) if path in tree else {}
        if wanted := table(project, "project").get("requires-python"):
            yield path, str(wanted)
        if wanted := table(project, "tool", "poetry", "dependencies").get("python"):
            yield path, _from_poetry(str(wanted).partition("|")[0].strip())


def _from_poetry(constraint: str) -> str:
    if found := re.fullmatch(r"([~^]?)\s*(\d\.\d+)[.\d*]*", constraint):
        return f">={found[2]},<4" if found[1] == "^" else f"=={found[2]}.*"
    return "" if constraint == "*" else re.sub(r"(?<=\d)\s+(?=[<>!=])", ",", constraint)
