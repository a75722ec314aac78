"""Reads both sides of a change. Every mistake in the input shows here, before anything starts."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from contract_scoring.contract import Contract, parse_contract
from contract_scoring.errors import ContractError
from contract_scoring.example_checks import example_problems, scenario_problems
from contract_scoring.examples import parse_examples, uploads_among
from contract_scoring.scenario_file import is_scenario, parse_scenarios
from harness.check.git import Base, find_base, is_behind, top_and_prefix
from harness.check.packages import declared_packages, requirements
from harness.check.settings import SETTINGS_FILE, RepositorySettings
from harness.check.trees import Tree, commit_tree, is_within, joined, working_tree
from harness.errors import InputError
from harness.evaluation.criteria import Criteria, Version
from harness.files import plain_text
from harness.sandbox.protocol import Environment
from harness.sandbox.runtimes import load_runtime
from harness.settings_file import parse_settings, suggestion
from harness.steps.kinds import ContractInputs, bundled, in_order

TRUST_FLAG = "--trust-config"


@dataclass(frozen=True)
class ProposedChange:
    base: Base
    criteria: Criteria
    after: Version
    published: Contract
    edited: Contract | ContractError  # the working tree's, or why it cannot be read


@dataclass(frozen=True)
class _Side:
    tree: Tree
    home: str  # the folder of the settings
    settings: RepositorySettings
    where: str

    def path(self, name: str) -> str:
        return joined(self.home, name)

    def contract(self) -> Contract:
        refs = {url: self.path(folder) for url, folder in self.settings.refs.items()}
        return parse_contract(self.tree, self.path(self.settings.spec), refs)


def read_change(
    repository: Path, ref: str | None, *, trust_config: bool, warn: Callable[[str], None]
) -> ProposedChange:
    top, home = top_and_prefix(repository)
    base = find_base(top, ref)
    if is_behind(top, base):
        warn(f"{base} has commits that the working tree lacks; they will look undone. Merge them.")
    old, new = _sides(
        commit_tree(top, base.commit), working_tree(top), home, base, trust_config, warn
    )
    published = _published(old)
    edited = _edited(new)
    contracts = [published, edited] if isinstance(edited, Contract) else [published]
    schemes = [name for contract in contracts for name in contract.security_schemes]
    roles = new.settings.roles
    for name in sorted(set(new.settings.auth).union(*roles.values()) - {*schemes}):
        key = "auth" if name in new.settings.auth else "roles"
        remedy = suggestion(name, schemes) if schemes else "it has none, so remove the entry."
        raise InputError(
            f'{new.path(SETTINGS_FILE)}: {key}: "{name}" is not a security scheme of the '
            f"contract; {remedy}"
        )
    examples = _examples(old, new, contracts, trust_config, warn)
    before, after = _version(old, warn), _version(new, warn)
    if before == after:
        warn(f"The service's files are the same as at {base}; --base names another start.")
    inputs = ContractInputs(
        name="openapi.json",
        published=bundled(published),
        oracle=bundled(published),
        examples=tuple(examples.items()),
        credentials=tuple(sorted(new.settings.auth.items())),
        roles=in_order(roles),
        scenarios=tuple(_scenarios(old, new, published, trust_config, warn).items()),
    )
    accept = tuple(entry.accepted() for entry in new.settings.accept)
    criteria = Criteria(base=before, inputs=inputs, accept=accept)
    return ProposedChange(base, criteria, after, published, edited)


def _sides(
    old: Tree, new: Tree, home: str, base: Base, trust: bool, warn: Callable[[str], None]
) -> tuple[_Side, _Side]:
    """A change cannot choose the rules that it is judged by, unless the caller says that it may."""
    name = joined(home, SETTINGS_FILE)
    if name not in old and name not in new:
        raise InputError(f"{name}: git keeps no such file; `driftbench init` writes one.")
    if name in old and not (trust and name in new):
        former = current = parse_settings(old[name], f"{base.name}:{name}", RepositorySettings)
        if plain_text(new.get(name, b"")) != plain_text(old[name]):
            warn(f"{name} has changed, and is read from {base}; {TRUST_FLAG} reads the new one.")
    else:
        former = current = parse_settings(new[name], name, RepositorySettings)
        if current.accept and not trust:
            warn(f"{name} is new, so its `accept` is ignored; {TRUST_FLAG} applies it.")
            current = current.model_copy(update={"accept": ()})
        if name in old:
            try:
                former = parse_settings(old[name], name, RepositorySettings)
            except InputError:
                warn(f"{name} is not valid at {base}, so both sides start as the new one says.")
    return _Side(old, home, former, f"at {base}"), _Side(new, home, current, "in the working tree")


def _published(old: _Side) -> Contract:
    path = old.path(old.settings.spec)
    if path not in old.tree:
        raise InputError(
            f"{path}: there is no such file {old.where}, so nothing was promised yet; correct "
            f"`spec` in {SETTINGS_FILE}, or choose a --base that has the contract."
        )
    try:
        return old.contract()
    except ContractError as error:
        raise ContractError(f"{old.where}, {error}") from None


def _edited(new: _Side) -> Contract | ContractError:
    try:
        return new.contract()
    except ContractError as error:
        return error


def _examples(
    old: _Side, new: _Side, contracts: list[Contract], trust: bool, warn: Callable[[str], None]
) -> dict[str, bytes]:
    former, current = _example_files(old), _example_files(new)
    files = former if former and not trust else current
    if files != current:
        warn(f"The examples have changed, and are read {old.where}; {TRUST_FLAG} reads the new.")
    if not files and "examples" in new.settings.model_fields_set:
        warn(f"{new.path(new.settings.examples)} holds no examples, so requests are made up.")
    problems = []
    for example in parse_examples(files):
        own, *others = (example_problems(one, [example], new.settings.auth) for one in contracts)
        if own and others == [[]]:
            del files[example.name]
            warn(f"{example.name} fits only the edited contract, and is left out.")
        else:
            problems += own
    if problems:
        raise InputError("\n".join(problems))
    return files


def _example_files(side: _Side) -> dict[str, bytes]:
    """A folder that is only called `examples` may hold anything else."""
    named = "examples" in side.settings.model_fields_set
    paths = side.tree.names(side.path(side.settings.examples))
    files = {path: plain_text(side.tree[path]) for path in paths if path.lower().endswith(".json")}
    if not named and not any(b'"http-request"' in text for text in files.values()):
        return {}
    return files | {
        path: side.tree[path] for path in sorted(uploads_among(paths, side.tree.__getitem__))
    }


def _scenarios(
    old: _Side, new: _Side, contract: Contract, trust: bool, warn: Callable[[str], None]
) -> dict[str, bytes]:
    """Only from a folder that the settings name, since other tools have `scenarios` too."""
    if "scenarios" not in new.settings.model_fields_set:
        return {}
    former, current = (
        {
            path: plain_text(side.tree[path])
            for path in filter(is_scenario, side.tree.names(side.path(side.settings.scenarios)))
        }
        for side in (old, new)
    )
    files = former if former and not trust else current
    if files != current:
        warn(f"The scenarios have changed, and are read {old.where}; {TRUST_FLAG} reads the new.")
    if not files:
        warn(f"{new.path(new.settings.scenarios)} holds no scenarios.")
    if problems := scenario_problems(contract, parse_scenarios(files), new.settings.roles):
        raise InputError("\n".join(problems))
    return files


def _version(side: _Side, warn: Callable[[str], None]) -> Version:
    environment, folder = _environment(side), side.path(side.settings.folder)
    if not side.tree.names(folder):
        raise InputError(
            f"{folder}: git keeps no files there {side.where}; correct `folder` in {SETTINGS_FILE}."
        )
    megabytes, most = side.tree.size(folder) / 2**20, environment.limits.workspace_mb
    if megabytes > most:
        raise InputError(
            f"{folder or '.'}: holds {megabytes:.0f} MB {side.where}, and a workspace {most}; set "
            f"`folder` to the service's own, or raise `limits: {{workspace_mb: N}}`."
        )
    for path, why in side.tree.absent.items():
        if is_within(path, folder):
            warn(f"{path} is left out {side.where}: {why}.")
    return Version(environment, side.tree.under(folder))


def _environment(side: _Side) -> Environment:
    """Each side installs from its own files, since a change may add a dependency."""
    settings, tree = side.settings, side.tree
    folders = (side.path(settings.folder), side.home)

    def find(name: str) -> str:
        for path in (joined(folder, name) for folder in folders):
            if path in tree:
                return path
        raise InputError(
            f"{side.path(name)}: git keeps no such file {side.where}; add it, or take it out of "
            f"{SETTINGS_FILE}."
        )

    bare = settings.model_copy(update={"install": ()})
    environment = bare.environment(lambda name: plain_text(tree[find(name)]))
    named = [entry for entry in settings.install if entry.endswith(".txt")]
    declined = "install" in settings.model_fields_set and not settings.install
    packages = [entry for entry in settings.install if entry not in named]
    for entry in named:
        packages += requirements(tree, find(entry.split()[-1]))
    if load_runtime(settings.runtime).language == "python" and not named and not declined:
        packages += declared_packages(tree, folders)
    return replace(environment, install=tuple(packages))
