"""A folder of a repository, as the guesses read it."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from contract_scoring.text import to_text
from harness.check.trees import Tree, joined
from harness.files import plain_text

_ASIDE = re.compile(r"(^|/)(tests?|docs?|examples?|fixtures|testdata|venv|vendor)/|(^|/)test_")
_MANIFESTS = ("requirements.txt", "pyproject.toml", "manage.py", "go.mod", "package.json")


@dataclass(frozen=True)
class Project:
    tree: Tree
    folder: str  # from the repository's root

    @cached_property
    def names(self) -> list[str]:
        """The likeliest to matter first."""
        names = (name.removeprefix(f"{self.folder}/") for name in self.tree.names(self.folder))
        return sorted(names, key=lambda n: (is_aside(n), n.count("/"), "api" not in n))

    def __contains__(self, name: str) -> bool:
        return joined(self.folder, name) in self.tree

    def read(self, name: str) -> str:
        """Empty where there is no such file."""
        return to_text(plain_text(self.tree.get(joined(self.folder, name), b"")))

    def search(self, suffix: str, pattern: re.Pattern[str]) -> Iterator[tuple[str, re.Match[str]]]:
        for name in self.names:
            if name.endswith(suffix) and (found := pattern.search(self.read(name))):
                yield name, found

    def with_manifests(self) -> Iterator["Project"]:
        """Itself and the folders below that declare packages, the shallowest first."""
        found = (n for n in self.names if posixpath.basename(n) in _MANIFESTS and not is_aside(n))
        for folder in dict.fromkeys(map(posixpath.dirname, found)):
            yield Project(self.tree, joined(self.folder, folder))


def is_aside(name: str) -> bool:
    return bool(_ASIDE.search(name))
