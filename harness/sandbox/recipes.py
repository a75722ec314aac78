"""What goes into each image. A recipe's hash is its tag, so a changed input is a new image."""

import functools
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from contract_scoring.sidecar import JVM_FLAGS, SPECMATIC_VERSION, specmatic_jar
from harness.locations import shipped
from harness.sandbox.companions import companion_folder, companion_names, load_companion
from harness.sandbox.protocol import Environment, Files
from harness.sandbox.runtimes import base_image, digest_of, load_runtime, read_folder, runtime_names

FROM_BASE = "ARG BASE\nFROM ${BASE}\n"
# The root is read-only later, so pytest runs once now and keeps the plugins that it rewrites.
_PIP_INSTALL = """\
COPY . /opt/install/
RUN cd /opt/install \\
 && if [ -d wheels ]; then export PIP_NO_INDEX=1 PIP_FIND_LINKS=wheels; fi \\
 && pip install --no-cache-dir --disable-pip-version-check -r requirements.txt \\
 && { pytest -qq -p no:cacheprovider >/dev/null 2>&1; rm -rf /opt/install /tmp/*; }
"""
APT_INSTALL = """\
RUN apt-get update --error-on=any -o Acquire::Languages=none \\
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends -- {packages} \\
 && apt-get clean && rm -rf /var/lib/apt/lists/*
"""


@dataclass(frozen=True)
class Recipe:
    name: str
    files: Files  # the build context; the wheels of a requirements.txt are added to it
    parent: "Recipe | None" = None  # the argument BASE; without one, Debian
    jar: Path | None = None  # too large to hash at each start, so a file names its version

    @property
    def tag(self) -> str:
        base = self.parent.tag if self.parent else base_image()
        return f"driftbench-{self.name}:{digest_of({**self.files, '': base.encode()})[:16]}"


def shipped_environments(*, with_companions: bool) -> list[Environment]:
    """One for each runtime, with nothing installed."""
    companions = tuple(map(load_companion, companion_names())) if with_companions else ()
    return [Environment(runtime=name, start="", companions=companions) for name in runtime_names()]


def shipped_recipes() -> list[Recipe]:
    runtimes = map(environment_recipe, shipped_environments(with_companions=False))
    return [sidecar_recipe(), *runtimes, *map(companion_recipe, companion_names())]


def git_recipe() -> Recipe:
    return Recipe("git", {"Dockerfile": (FROM_BASE + APT_INSTALL.format(packages="git")).encode()})


@functools.cache
def sidecar_recipe() -> Recipe:
    files = {
        **read_folder(shipped("docker") / "sidecar"),
        "jvm.flags": "\n".join(JVM_FLAGS).encode(),
        "specmatic.version": SPECMATIC_VERSION.encode(),
    }
    return Recipe("sidecar", files, jar=specmatic_jar())


@functools.cache
def companion_recipe(name: str) -> Recipe:
    files = read_folder(companion_folder(name))
    del files["companion.yaml"]  # it is read on the host
    return Recipe(name, files)


@functools.cache
def environment_recipe(environment: Environment) -> Recipe:
    """The runtime's image, then what the service installs, then its own Dockerfile."""
    runtime = load_runtime(environment.runtime)
    files = read_folder(runtime.folder)
    del files["runtime.yaml"]  # it is read on the host
    recipe = Recipe(runtime.name, files)
    if environment.install and runtime.language == "python":
        files = {
            "Dockerfile": (FROM_BASE + _PIP_INSTALL).encode(),
            "requirements.txt": "\n".join(environment.install).encode(),
        }
        recipe = Recipe(f"{runtime.name}-install", files, recipe)
    elif environment.install:
        text = FROM_BASE + APT_INSTALL.format(packages=shlex.join(environment.install))
        recipe = Recipe(f"{runtime.name}-install", {"Dockerfile": text.encode()}, recipe)
    if environment.dockerfile:
        text = environment.dockerfile
        if not re.search(r"^\s*FROM\s", text, re.IGNORECASE | re.MULTILINE):
            text = FROM_BASE + text
        recipe = Recipe(f"{runtime.name}-custom", {"Dockerfile": text.encode()}, recipe)
    return recipe
