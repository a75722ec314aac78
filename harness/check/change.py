"""Reads both sides of a change. Every mistake in the input shows here, before any probe is sent."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from contract_scoring.contract import Contract
from contract_scoring.errors import ContractError
from contract_scoring.example_checks import example_problems, scenario_problems
from contract_scoring.examples import parse_examples, uploads_among
from contract_scoring.scenario_file import is_scenario, parse_scenarios
from contract_scoring.target import ScoringError
from harness.check.access import Access
from harness.check.git import Base, find_base, is_behind, top_and_prefix
from harness.check.settings import NO_FLAGS, SETTINGS_FILE, Flags, RepositorySettings
from harness.check.sides import Side, Steps
from harness.check.trees import Tree, commit_tree, joined, working_tree
from harness.errors import InputError
from harness.evaluation.criteria import Criteria, Version
from harness.files import plain_text
from harness.settings_file import parse_settings
from harness.steps.kinds import ContractInputs, bundled, in_order

TRUST_FLAG = "--trust-config"


@dataclass(frozen=True)
class ProposedChange:
    base: Base
    criteria: Criteria
    after: Version
    published: Contract
    edited: Contract | ContractError  # the working tree's, or why it cannot be read
    side: Side  # the working tree's


def read_change(
    repository: Path,
    ref: str | None,
    steps: Steps,
    *,
    trust_config: bool,
    flags: Flags = NO_FLAGS,
    warn: Callable[[str], None],
) -> ProposedChange:
    top, home = top_and_prefix(repository)
    base = find_base(top, ref)
    if is_behind(top, base):
        warn(f"{base} has commits that the working tree lacks; they will look undone. Merge them.")
    sides = _sides(commit_tree(top, base.commit), working_tree(top), home, base, trust_config, warn)
    old, new = (replace(side, settings=side.settings.with_flags(flags)) for side in sides)
    before, after = old.version(warn), new.version(warn)
    if before == after:
        warn(f"The service's files are the same as at {base}; --base names another start.")
    published = _published(old, before, steps)
    edited: Contract | ContractError
    try:
        edited = new.contract(after, steps)
    except ContractError as error:
        edited = error
    contracts = [published, edited] if isinstance(edited, Contract) else [published]
    inputs = contract_inputs(old, new, contracts, trust_config, warn)
    criteria = Criteria(base=before, inputs=inputs, accept=new.settings.accepted)
    return ProposedChange(base, criteria, after, published, edited, new)


def contract_inputs(
    old: Side, new: Side, contracts: list[Contract], trust: bool, warn: Callable[[str], None]
) -> ContractInputs:
    """The first of `contracts` is the published one."""
    published = contracts[0]
    access = new.settings.access(contracts, new.path(SETTINGS_FILE))
    return ContractInputs(
        name="openapi.json",
        published=bundled(published),
        oracle=bundled(published),
        examples=tuple(_examples(old, new, contracts, access, trust, warn).items()),
        credentials=tuple(sorted(access.credentials.items())),
        roles=in_order(access.roles),
        scenarios=tuple(_scenarios(old, new, published, access, trust, warn).items()),
        options=new.settings.options(contracts, access),
    )


def _sides(
    old: Tree, new: Tree, home: str, base: Base, trust: bool, warn: Callable[[str], None]
) -> tuple[Side, Side]:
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
    return Side(old, home, former, f"at {base}"), Side(new, home, current, "in the working tree")


def _published(old: Side, version: Version, steps: Steps) -> Contract:
    path = old.path(old.settings.spec)
    if path not in old.tree and not old.settings.is_code_first:
        raise InputError(
            f"{path}: there is no such file {old.where}, so nothing was promised yet; correct "
            f"`spec` in {SETTINGS_FILE}, or choose a --base that has the contract."
        )
    try:
        return old.contract(version, steps)
    except ContractError as error:
        if old.settings.is_code_first:  # as for any other base that does not work
            raise ScoringError(f"{old.where}, {error}") from None
        raise ContractError(f"{old.where}, {error}") from None


def _examples(
    old: Side,
    new: Side,
    contracts: list[Contract],
    access: Access,
    trust: bool,
    warn: Callable[[str], None],
) -> dict[str, bytes]:
    former, current = _example_files(old), _example_files(new)
    files = former if former and not trust else current
    if files != current:
        warn(f"The examples have changed, and are read {old.where}; {TRUST_FLAG} reads the new.")
    if not files and "examples" in new.settings.model_fields_set:
        warn(f"{new.path(new.settings.examples)} holds no examples, so requests are made up.")
    problems = []
    for example in parse_examples(files):
        own, *others = (example_problems(one, [example], access.credentials) for one in contracts)
        if own and others == [[]]:
            del files[example.name]
            warn(f"{example.name} fits only the edited contract, and is left out.")
        else:
            problems += own
    if problems:
        raise InputError("\n".join(problems))
    return files


def _example_files(side: Side) -> dict[str, bytes]:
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
    old: Side,
    new: Side,
    contract: Contract,
    access: Access,
    trust: bool,
    warn: Callable[[str], None],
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
    if problems := scenario_problems(contract, parse_scenarios(files), access.roles):
        raise InputError("\n".join(problems))
    return files
