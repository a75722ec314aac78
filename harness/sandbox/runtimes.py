"""Runtimes are data: a folder under `docker/` with a `runtime.yaml` and a Dockerfile."""

import functools
import hashlib
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from harness.errors import InputError
from harness.locations import shipped
from harness.sandbox.protocol import Environment, Files

DEFAULT_BASE = "debian:bookworm-slim"
_GLOB_PARTS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*"}
_ONE_PROGRAM = re.compile(r"(?:exec )?((\S+) [^;&|<>()`\n]*)")


class LocalSetup(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What stands in for the image where there is no engine."""

    setup: str  # a shell command that fills the folder $PREFIX, whose bin/ goes on the PATH
    needs: str  # what to install if that fails
    env: dict[str, str] = {}


class ForkServer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A container's first process, which loads the runtime once for all the steps of a run."""

    server: str
    client: str  # a command that has the server run its arguments
    programs: tuple[str, ...]  # those that the server may be able to run

    def forked(self, command: str) -> str:
        """A shell command of more than one program stays as it is."""
        found = _ONE_PROGRAM.fullmatch(command)
        return f"exec {self.client} {found[1]}" if found and found[2] in self.programs else command


class _RuntimeFile(msgspec.Struct, forbid_unknown_fields=True):
    language: str
    description: str
    tests: tuple[str, ...]
    protected: tuple[str, ...]
    run: str
    local: LocalSetup
    env: dict[str, str] = {}
    build_cache: str = ""
    fork_server: ForkServer | None = None


@dataclass(frozen=True)
class Runtime:
    name: str
    language: str
    description: str  # the versions, as the prompt states them
    digest: str  # a hash of every file in its folder, and of the base image's name
    folder: Path
    run: str  # a shell command that runs the test files "$@"
    env: Mapping[str, str]
    build_cache: str  # a folder under $HOME, which the steps of one run share
    fork_server: ForkServer | None
    local: LocalSetup
    tests: re.Pattern[str]
    protected: re.Pattern[str]

    def is_test_file(self, path: str) -> bool:
        """Whether the runner collects this file."""
        return self.tests.fullmatch(path) is not None

    def is_protected(self, path: str) -> bool:
        """Whether this path, existing or new, is a test or can change how tests are run."""
        return self.protected.fullmatch(path) is not None


def base_image() -> str:
    return os.environ.get("DRIFTBENCH_BASE_IMAGE") or DEFAULT_BASE


def runtime_names() -> list[str]:
    return sorted(path.parent.name for path in shipped("docker").glob("*/runtime.yaml"))


@functools.cache
def load_runtime(name: str) -> Runtime:
    if name not in runtime_names():
        raise InputError(f'unknown runtime "{name}"; use one of: {", ".join(runtime_names())}')
    folder = shipped("docker") / name
    path = folder / "runtime.yaml"
    try:
        declared = msgspec.yaml.decode(path.read_bytes(), type=_RuntimeFile)
    except msgspec.MsgspecError as error:
        raise InputError(f"{path}: {error}; docs/sandbox.md lists the keys") from error
    return Runtime(
        name=name,
        language=declared.language,
        description=declared.description,
        digest=digest_of({**read_folder(folder), "": base_image().encode()}),
        folder=folder,
        run=declared.run,
        env=declared.env,
        build_cache=declared.build_cache,
        fork_server=declared.fork_server,
        local=declared.local,
        tests=re.compile(_any_glob(declared.tests), re.DOTALL),
        # On a Mac's disk, Conftest.py is conftest.py.
        protected=re.compile(_any_glob(declared.protected), re.DOTALL | re.IGNORECASE),
    )


def describe(environment: Environment) -> str:
    """What a prompt says of the runtime and the companions."""
    companions = (companion.description for companion in environment.companions or ())
    return " ".join([load_runtime(environment.runtime).description, *companions])


def replaces_a_pin(environment: Environment) -> bool:
    """Whether it installs a package that its runtime has already."""
    pinned = read_folder(load_runtime(environment.runtime).folder).get("requirements.txt", b"")
    names = set(map(package_name, pinned.decode().split()))
    return not names.isdisjoint(map(package_name, environment.install))


def package_name(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")


def read_folder(folder: Path) -> dict[str, bytes]:
    """The text files directly in a folder, the same whichever system checked them out."""
    return {
        path.name: path.read_bytes().replace(b"\r\n", b"\n")
        for path in sorted(folder.iterdir())
        if path.is_file() and not path.name.startswith(".") and not path.name.endswith("~")
    }


def digest_of(files: Files) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(sorted(files.items()))).hexdigest()


def _any_glob(globs: Iterable[str]) -> str:
    return "|".join(
        "".join(_GLOB_PARTS.get(part) or re.escape(part) for part in re.split(r"(\*\*/|\*\*?)", g))
        for g in globs
    )
