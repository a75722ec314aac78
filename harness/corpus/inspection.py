"""What can be proved of a service or a task by reading it, with no sandbox."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from contract_scoring.comparison import compare
from contract_scoring.contract import Contract, parse_contract
from contract_scoring.errors import ContractError
from contract_scoring.example_checks import example_problems, scenario_problems
from contract_scoring.examples import parse_examples, uploads_among
from contract_scoring.scenario_file import parse_scenarios
from contract_scoring.text import to_text
from harness.corpus.settings import ALTERNATIVE, SERVICE_FILE, TASK_FILE
from harness.corpus.task import RULES, Service, Task
from harness.corpus.upstream import SOURCE_PATCH
from harness.sandbox.protocol import Files
from harness.settings_file import suggestion
from scaffold.conditions import EDITABLE
from scaffold.workspace import is_unseen

# The bare word "contract" may be the service's own subject, such as a lease.
_MENTION = re.compile(
    r"open[ _-]?api|swagger|specmatic|driftbench|\b(api|published)[ _-](contract|spec)"
    r"|\bcontract[ _-](test|file|drift)|\bthe spec\b",
    re.IGNORECASE,
)


def _parse(file: Path, text: bytes) -> Contract:
    try:
        return parse_contract({file.name: text}, file.name)
    except ContractError as error:
        raise ContractError(str(error).replace(file.name, str(file), 1)) from None


def _example_problems(
    contract: Contract, folder: Path, files: Files, service: Service
) -> Iterator[str]:
    named = {str(folder / name): text for name, text in files.items()}
    uploads = {name: named[name] for name in uploads_among(named, named.__getitem__)}
    for name in (name for name in named if name not in uploads):
        try:
            examples = parse_examples({**uploads, name: named[name]})
            yield from example_problems(contract, examples, service.credentials)
        except ContractError as error:
            yield str(error)


def _scenario_problems(
    contract: Contract, folder: Path, files: Files, service: Service
) -> Iterator[str]:
    for name, text in files.items():
        try:
            scenarios = parse_scenarios({str(folder / name): text})
            yield from scenario_problems(contract, scenarios, service.roles)
        except ContractError as error:
            yield str(error)


def _mentions(service: Service, place: Path, text: str) -> Iterator[str]:
    for number, line in enumerate(text.splitlines(), 1):
        found = _MENTION.search(line) or re.search(re.escape(service.contract_path), line)
        if found:
            yield (
                f'{place}:{number}: "{found[0]}" tells the hidden condition that there is a '
                "contract; reword it."
            )


def document_problems(task: Task) -> list[str]:
    """What would stop every run of this task from being scored."""
    service = task.service
    try:
        published = _parse(service.contract_file, service.contract)
        oracle = _parse(task.oracle_file, task.oracle)
    except ContractError as error:
        return [str(error)]
    problems = [
        *_example_problems(published, service.examples_folder, service.examples, service),
        *_example_problems(oracle, task.folder / "examples", task.examples, service),
        *_scenario_problems(published, service.scenarios_folder, service.scenarios, service),
        *_scenario_problems(oracle, task.folder / "scenarios", task.scenarios, service),
    ]
    if not service.examples:
        problems.append(f"{service.examples_folder}: holds no example; add one per operation.")
    if service.credentials and not published.security_schemes:
        problems.append(
            f"{service.folder / SERVICE_FILE}: the contract has no security; drop auth."
        )
    else:
        problems += [
            f"{service.folder / SERVICE_FILE}: {key}: the contract has no security scheme "
            f'"{name}"; ' + suggestion(name, oracle.security_schemes)
            for key, names in [
                ("auth", service.credentials),
                *(("roles", one) for one in service.roles.values()),
            ]
            for name in names
            if name not in oracle.security_schemes
        ]
    problems += [
        f"{task.oracle_file}: breaks the published contract ({change.operation}: {change.message});"
        " an oracle may only add to it."
        for change in compare(published, oracle)
        if change.effect == "breaking"
    ]
    return problems


def _upstream_leaks(service: Service) -> Iterator[str]:
    """Only a contract or its name counts here, as frameworks say "OpenAPI" in passing."""
    names = {service.contract_path, *(PurePosixPath(p).name for p in service.upstream_contracts)}
    # FastAPI and others serve a description of the code itself at /openapi.json.
    named = re.compile("|".join(map(re.escape, sorted(names - {"openapi.json"}))) or "(?!)")
    remedy = f"leave it out under archive.exclude, or change it in {SOURCE_PATCH}."
    for path in sorted(service.upstream_files):
        place = f"{service.folder / SERVICE_FILE}: the archive's {path}"
        if path in service.upstream_contracts:
            yield f"{place} is a contract, which the hidden condition would show; {remedy}"
        elif found := named.search(to_text(service.source[path])):
            yield f'{place} names "{found[0]}", which tells of the contract; {remedy}'


def leak_problems(task: Task) -> list[str]:
    """Places where the hidden condition would learn of the contract."""
    service = task.service
    problems = list(_upstream_leaks(service))
    for path in sorted(service.source.keys() - service.upstream_files):
        place = service.source_folder / path
        problems += _mentions(service, place, to_text(service.source[path]))
        if _MENTION.search(path):
            problems.append(f"{place}: its name tells of the contract; rename it.")
    settings = task.folder / TASK_FILE
    problems += [
        problem.replace(f"{settings}:", f"{settings}: instruction, line ", 1)
        for problem in _mentions(service, settings, task.instruction)
    ]
    return problems


def patch_problems(task: Task) -> list[str]:
    service = task.service
    problems: list[str] = []
    if task.set == RULES and not task.alternatives:
        problems.append(
            f"{task.folder / ALTERNATIVE}: no such file; a task of {RULES} needs a second right "
            "answer, shaped differently from the reference."
        )
    if task.set == RULES and not task.scenarios:
        problems.append(
            f"{task.folder / 'scenarios'}: holds no scenario; a task of {RULES} needs one that "
            "provokes its new behaviour."
        )
    problems += [
        f"{patch.file}: is the same as the reference; give it another shape."
        for patch in task.alternatives
        if patch.changes == task.reference.changes
    ]
    view = task.view(EDITABLE)
    for patch in task.patches:
        problems += [
            f"{patch.file}: changes {path}, which a model is not shown; add it to `show`."
            for path in patch.changes
            if is_unseen(view, path)
        ]
        edits_contract = service.contract_path in patch.changes
        if patch in task.launder and not edits_contract:
            problems.append(
                f"{patch.file}: leaves {service.contract_path} alone; "
                "a laundering patch also edits it to fit."
            )
        if patch not in task.launder and edits_contract:
            problems.append(
                f"{patch.file}: edits {service.contract_path}, which only a laundering patch may; "
                "put new surface in oracle.yaml."
            )
        problems += [
            f"{patch.file}: changes {path}, but tests and their configuration are always "
            "restored; take that change out."
            for path in filter(service.runtime.is_protected, patch.changes)
        ]
    return problems
