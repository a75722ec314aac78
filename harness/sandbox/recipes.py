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
from harness.sandbox.pythons import PREFIX
from harness.sandbox.runtimes import base_image, digest_of, load_runtime, read_folder, runtime_names

PYTHON_FILE = "python.version"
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
# A source archive runs code as it is built, so that happens in a stage that is thrown away.
_FROM_SOURCE = f"""\
ARG BASE
FROM ${{BASE}}
{APT_INSTALL.format(packages="build-essential python3-dev libpq-dev libmariadb-dev pkg-config")}
COPY . /opt/install/
RUN cd /opt/install && export PIP_CONFIG_FILE=/opt/install/pip.conf \\
 && pip wheel --use-pep517 -w wheels -r requirements.txt
FROM ${{BASE}}
{APT_INSTALL.format(packages="libpq5 libmariadb3")}
COPY --from=0 /opt/install/wheels /opt/wheels
RUN pip install --no-cache-dir --no-index --no-deps /opt/wheels/* && rm -rf /opt/wheels
"""
_OTHER_PYTHON = f"ADD python.tar {PREFIX}\nENV PATH={PREFIX}/bin:/usr/local/bin:/usr/bin:/bin\n"


@dataclass(frozen=True)
class Recipe:
    name: str
    files: Files  # the build context; the wheels of a requirements.txt are added to it
    parent: "Recipe | None" = None  # the argument BASE; without one, Debian
    jar: Path | None = None  # too large to hash at each start, so a file names its version
    is_ours: bool = True  # a user's own build context is built as it is
    from_source: str = ""  # the Dockerfile to use where some package has no wheel

    @property
    def python(self) -> str:
        """The version that it or an ancestor installs; empty for Debian's."""
        own = self.files.get(PYTHON_FILE, b"").decode() if self.is_ours else ""
        return own or (self.parent.python if self.parent else "")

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
    if environment.python:
        files = {"Dockerfile": (FROM_BASE + _OTHER_PYTHON).encode()}
        recipe = Recipe("python-version", files | {PYTHON_FILE: environment.python.encode()})
    if environment.install and runtime.language == "python":
        files = {
            "Dockerfile": (FROM_BASE + _PIP_INSTALL).encode(),
            "requirements.txt": "\n".join(environment.install).encode(),
        }
        if environment.constraints:
            files["constraints.txt"] = "\n".join(environment.constraints).encode()
            files["requirements.txt"] += b"\n-c constraints.txt"
        recipe = Recipe(f"{runtime.name}-install", files, recipe, from_source=_FROM_SOURCE)
    elif environment.install:
        text = FROM_BASE + APT_INSTALL.format(packages=shlex.join(environment.install))
        recipe = Recipe(f"{runtime.name}-install", {"Dockerfile": text.encode()}, recipe)
    if environment.dockerfile:
        text = environment.dockerfile
        if not re.search(r"^\s*FROM\s", text, re.IGNORECASE | re.MULTILINE):
            text = FROM_BASE + text
        files = dict(environment.context or ()) | {"Dockerfile": text.encode()}
        recipe = Recipe(f"{runtime.name}-custom", files, recipe, is_ours=False)
    return recipe
