"""One side of a change: its files, its settings, and the service and contract that they make."""

import io
import re
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from dataclasses import dataclass

from docker.utils.build import PatternMatcher
from dotenv import dotenv_values
from msgspec import UNSET
from msgspec.structs import replace

from contract_scoring.contract import Contract, parse_contract
from contract_scoring.errors import ContractError
from contract_scoring.target import ScoringError
from contract_scoring.text import to_text
from harness.check.generated import GenerateContract
from harness.check.packages import declared_packages, locked_versions, requirements
from harness.check.python_version import declared_python
from harness.check.settings import SETTINGS_FILE, RepositorySettings
from harness.check.trees import Tree, is_within, joined
from harness.errors import InputError
from harness.evaluation.criteria import Version
from harness.files import plain_text
from harness.sandbox.protocol import Environment
from harness.sandbox.runtimes import load_runtime
from harness.steps.runner import StepRunner

Steps = Callable[[], StepRunner]  # opens the sandbox, so it is called only where one is needed
_GENERATED = "the generated contract"
_BUILDKIT = re.compile(r"(?m)^\s*(?:RUN|COPY|ADD)\s(?:.*\s)?(--mount|--link|--chmod|<<)")


@dataclass(frozen=True)
class Side:
    tree: Tree
    home: str  # the folder of the settings
    settings: RepositorySettings
    where: str

    def path(self, name: str) -> str:
        return joined(self.home, name)

    def contract(self, version: Version, steps: Steps) -> Contract:
        """Raises `ContractError`, and `ScoringError` where the machine may be to blame."""
        settings = self.settings
        refs = {url: self.path(folder) for url, folder in settings.refs.items()}
        if not settings.is_code_first:
            return parse_contract(self.tree, self.path(settings.spec), refs)
        access = settings.access([], self.path(SETTINGS_FILE))
        step = GenerateContract(
            environment=version.environment,
            files=dict(version.files),
            path=settings.spec,
            command=settings.spec_command,
            headers=access.headers,
            logins=access.logins[:1],
        )
        steps().executor.prepare(version.environment)
        generated = steps().once(step)
        if generated.hit_limit:
            raise ScoringError(f"{self.where}, no contract was generated: {generated.problem}")
        if generated.problem:
            raise ContractError(f"no contract was generated: {generated.problem}")
        copies = {name: self.tree[name] for one in refs.values() for name in self.tree.names(one)}
        return parse_contract(copies | {_GENERATED: generated.text}, _GENERATED, refs)

    def version(self, warn: Callable[[str], None]) -> Version:
        environment, folder = self._environment(), self.path(self.settings.folder)
        self._require_fit(folder, "folder", environment)
        self._warn_of_another_python(warn)
        for path, why in self.tree.absent.items():
            if is_within(path, folder):
                warn(f"{path} is left out {self.where}: {why}.")
        return Version(environment, self.tree.under(folder))

    def _require_fit(self, folder: str, key: str, environment: Environment) -> None:
        if not self.tree.names(folder):
            raise InputError(
                f"{folder}: git keeps no files there {self.where}; correct `{key}` in "
                f"{SETTINGS_FILE}."
            )
        megabytes, most = self.tree.size(folder) / 2**20, environment.limits.workspace_mb
        if megabytes > most:
            raise InputError(
                f"{folder or '.'}: holds {megabytes:.0f} MB {self.where}, and a workspace {most}; "
                f"set `{key}` to the service's own, or raise `limits: {{workspace_mb: N}}`."
            )

    @property
    def _folders(self) -> tuple[str, str]:
        return self.path(self.settings.folder), self.home

    def _find(self, name: str) -> str:
        for path in (joined(folder, name) for folder in self._folders):
            if path in self.tree:
                return path
        raise InputError(
            f"{self.path(name)}: git keeps no such file {self.where}; add it, or take it out of "
            f"{SETTINGS_FILE}."
        )

    def _read(self, name: str) -> bytes:
        return plain_text(self.tree[self._find(name)])

    def _environment(self) -> Environment:
        """Each side installs from its own files, since a change may add a dependency."""
        settings = self.settings
        environment = settings.model_copy(update={"install": ()}).environment(self._read)
        environment = replace(environment, env=self._variables(environment))
        if settings.setup:
            script = "\n".join(["(set -e", *settings.setup, ")", "[ $? = 0 ] || exit 1"])
            environment = replace(environment, start=f"{script}\n{environment.start}")
        if settings.context is not None:
            return replace(environment, context=self._context(settings.context, environment))
        named = [entry for entry in settings.install if entry.endswith(".txt")]
        packages = [entry for entry in settings.install if entry not in named]
        for entry in named:
            packages += requirements(self.tree, self._find(entry.split()[-1]))
        if load_runtime(settings.runtime).language != "python":
            return replace(environment, install=tuple(packages))
        if not named and (settings.install or "install" not in settings.model_fields_set):
            packages += declared_packages(self.tree, self._folders, locked=bool(settings.python))
            locked = locked_versions(self.tree, self._folders) if settings.python else []
            environment = replace(environment, constraints=tuple(locked) or UNSET)
        python = settings.python
        if python == "project":
            python = declared_python(self.tree, self._folders[0])
        python = python if python != "3.11" else None
        return replace(environment, install=tuple(packages), python=python or UNSET)

    def _warn_of_another_python(self, warn: Callable[[str], None]) -> None:
        settings = self.settings
        if settings.runtime == "python" and not (settings.python or settings.dockerfile):
            with suppress(InputError):
                if version := declared_python(self.tree, self._folders[0]):
                    warn(
                        f"The project declares Python {version} {self.where}, and runs on 3.11; "
                        f"add `python: project` to {SETTINGS_FILE}."
                    )

    def _variables(self, environment: Environment) -> tuple[tuple[str, str], ...]:
        """A file's address of a database gives way to the companion's."""
        taken = {name for one in environment.companions or () for name, _ in one.variables}
        texts = (to_text(self._read(name)) for name in self.settings.env_file)
        variables = read_variables(texts, without=taken)
        return tuple(sorted((variables | dict(environment.env)).items()))

    def _context(self, name: str, environment: Environment) -> tuple[tuple[str, bytes], ...]:
        if feature := _BUILDKIT.search(environment.dockerfile or ""):
            raise InputError(
                f"{self.settings.dockerfile}: `{feature[1]}` needs BuildKit, which is not used; "
                "build the image yourself, and name it in a Dockerfile of one FROM line."
            )
        self._require_fit(folder := self.path(name), "context", environment)
        files = self.tree.under(folder)
        lines = map(str.strip, to_text(files.get(".dockerignore", b"")).splitlines())
        ignored = PatternMatcher([line for line in lines if line and not line.startswith("#")])
        kept = (name for name in files if not ignored.matches(name))  # type: ignore[arg-type]
        return tuple((name, files[name]) for name in kept)


def read_variables(texts: Iterable[str], without: Container[str] = ()) -> dict[str, str]:
    """Those that have a value in these .env files, each of which may use the earlier ones."""
    variables: dict[str, str] = {}
    for text in texts:
        # The library's own expansion would let a file read this machine's variables.
        for key, value in dotenv_values(stream=io.StringIO(text), interpolate=False).items():
            if value and key not in without:
                variables[key] = expanded(value, variables)
    return variables


def expanded(value: str, variables: dict[str, str]) -> str:
    """With `${NAME}` and `${NAME:-default}` filled in, as in Compose and .env files."""
    return re.sub(
        r"\$\{(\w+)(?::?-([^}]*)|:?\?[^}]*)?\}",
        lambda found: variables.get(found[1]) or found[2] or "",
        value,
    )
