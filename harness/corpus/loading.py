"""Reads the folders of services and tasks into values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from contract_scoring.examples import uploads_among
from contract_scoring.scenario_file import is_scenario
from harness.corpus.archives import archive_files
from harness.corpus.overlays import overlaid
from harness.corpus.selection import id_of, select
from harness.corpus.settings import (
    ORACLE,
    OVERLAY,
    REFERENCE,
    SERVICE_FILE,
    TASK_FILE,
    ServiceFile,
    TaskFile,
    alternative_names,
    overlay_of,
    read_corpus_file,
    read_service_file,
    read_task_file,
)
from harness.corpus.task import Patch, Service, Task
from harness.corpus.upstream import (
    SOURCE_PATCH,
    chosen_files,
    is_contract,
    matching,
    patched,
    read_patch,
)
from harness.errors import InputError
from harness.files import Changes, changes_between, read_file, read_tree, with_changes
from harness.sandbox.protocol import Environment, Files
from harness.sandbox.runtimes import load_runtime
from harness.settings_file import suggestion

T = TypeVar("T")


@dataclass(frozen=True)
class Corpus:
    tasks: tuple[Task, ...]
    problems: dict[str, list[str]]  # by the id of each task or service that could not be read

    def whole(self) -> tuple[Task, ...]:
        """Its tasks, unless it has a problem."""
        if self.problems:
            raise InputError("\n".join(line for found in self.problems.values() for line in found))
        return self.tasks


def _environment(settings: ServiceFile, folder: Path, source: Files) -> Environment:
    def named_file(name: str) -> bytes:
        remedy = f"add it, or correct its name in {SERVICE_FILE}"
        return source[name] if name in source else read_file(folder / name, remedy)

    return settings.environment(named_file)


def _published(settings: ServiceFile, folder: Path, fetched: Files) -> bytes:
    name = settings.archive and settings.archive.contract
    if not name:
        text = read_file(folder / settings.spec, "put the service's published contract there")
    elif name in fetched:
        text = fetched[name]
    else:
        raise InputError(
            f'{folder / SERVICE_FILE}: the archive has no "{name}"; {suggestion(name, fetched)}'
        )
    return overlaid(text, name or str(folder / settings.spec), folder / OVERLAY)


def load_service(folder: Path) -> Service:
    settings = read_service_file(folder)
    source_folder = folder / settings.folder
    own = read_tree(source_folder)
    fetched: Files = {}
    upstream: Files = {}
    if settings.archive:
        fetched = archive_files(settings.archive, folder / SERVICE_FILE)
        upstream = chosen_files(fetched, settings.archive, folder / SERVICE_FILE)
        if (folder / SOURCE_PATCH).exists():
            upstream = patched(upstream, folder / SOURCE_PATCH)
    source = with_changes(upstream, own)
    runtime = load_runtime(settings.runtime)
    contract_file = folder / settings.spec
    for hidden in (folder, contract_file, folder / settings.examples, folder / settings.scenarios):
        if hidden.resolve().is_relative_to(source_folder.resolve()):
            raise InputError(
                f"{folder / SERVICE_FILE}: every agent is shown all of {source_folder}, which "
                f"holds {hidden}; give the code and its tests a folder of their own."
            )
    if not any(map(runtime.is_test_file, source)):
        raise InputError(
            f"{source_folder}: holds no baseline test; put the service's code and tests here."
        )
    if contract_file.name in source:
        raise InputError(
            f"{source_folder / contract_file.name}: the hidden condition would show this; "
            f"keep the contract at {contract_file} only."
        )
    return Service(
        name=folder.name,
        folder=folder,
        corpus=read_corpus_file(folder.parent).version,
        runtime=runtime,
        environment=_environment(settings, folder, source),
        credentials=settings.auth,
        roles=settings.roles,
        source_folder=source_folder,
        source=source,
        contract_file=contract_file,
        contract=_published(settings, folder, fetched),
        examples_folder=folder / settings.examples,
        examples=_examples(folder / settings.examples),
        scenarios_folder=folder / settings.scenarios,
        scenarios=_scenarios(folder / settings.scenarios),
        known_violations=settings.known_violations,
        upstream_files=frozenset(upstream.keys() - own.keys()),
        upstream_contracts=tuple(path for path, text in fetched.items() if is_contract(path, text)),
    )


def _examples(folder: Path) -> dict[str, bytes]:
    files = read_tree(folder)
    uploads = uploads_among(files, files.__getitem__)
    return {path: text for path, text in files.items() if path.endswith(".json") or path in uploads}


def _scenarios(folder: Path) -> dict[str, bytes]:
    return {path: text for path, text in read_tree(folder).items() if is_scenario(path)}


def load_patch(service: Service, file: Path, drift_class: str = "") -> Patch:
    text = read_patch(file)

    def apply() -> Changes:
        before, name = service.workspace, service.contract_path
        after = patched(before, file, text)
        if name in after:
            after[name] = overlaid(after[name], str(service.contract_file), overlay_of(file))
        return changes_between(before, after)

    return Patch(file, apply, drift_class)


def _oracle(service: Service, folder: Path) -> tuple[Path, bytes]:
    whole, overlay = folder / ORACLE, folder / OVERLAY
    if whole.exists() and overlay.exists():
        raise InputError(f"{folder}: has both {ORACLE} and {OVERLAY}; keep one.")
    if whole.exists():
        return whole, read_file(whole, "fix its permissions")
    text = overlaid(service.contract, str(service.contract_file), overlay)
    return overlay if overlay.exists() else service.contract_file, text


def _environment_after(service: Service, folder: Path, settings: TaskFile) -> Environment:
    if settings.install is None:
        return service.environment
    changed = read_service_file(service.folder).model_copy(update={"install": settings.install})
    lists = {
        name: read_file(folder / name, f"add it, or correct its name in {TASK_FILE}")
        for name in (entry.split()[-1] for entry in settings.install if entry.endswith(".txt"))
    }
    return _environment(changed, service.folder, with_changes(service.source, lists))


def _baseline_tests(service: Service, folder: Path, settings: TaskFile) -> list[str]:
    tests = filter(service.runtime.is_test_file, service.source)
    return matching(tests, settings.baseline or ["*"], f"{folder / TASK_FILE}: baseline")


def _acceptance(service: Service, folder: Path) -> dict[str, bytes]:
    files = read_tree(folder)
    if not any(map(service.runtime.is_test_file, files)):
        sample = next(filter(service.runtime.is_test_file, service.source))
        raise InputError(f"{folder}: holds no test; add one, placed and named like {sample}.")
    if clash := next((path for path in files if path in service.source), None):
        raise InputError(f"{folder / clash}: would replace a file of the service; rename it.")
    return files


def _gather(problems: list[str], read: Callable[..., T], *arguments: object) -> T | None:
    """What `read` gives, or None with its error kept, so that one error hides no other."""
    try:
        return read(*arguments)
    except InputError as error:
        problems.extend(str(error).splitlines())
        return None


def _load_task(
    service: Service | None, folder: Path, problems: list[str], apply_patches: bool
) -> Task | None:
    settings = _gather(problems, read_task_file, folder)
    if service is None:
        return None

    def patch(name: str, drift_class: str = "") -> Patch | None:
        found = _gather(problems, load_patch, service, folder / name, drift_class)
        if found and apply_patches:
            _gather(problems, lambda: found.changes)
        return found

    acceptance = _gather(problems, _acceptance, service, folder / "acceptance")
    reference = patch(REFERENCE)
    examples = _gather(problems, _examples, folder / "examples")
    scenarios = _gather(problems, _scenarios, folder / "scenarios")
    oracle = _gather(problems, _oracle, service, folder)
    if settings is None:
        return None
    alternatives = [patch(name) for name in alternative_names(folder, settings)]
    drift = [patch(name, drift_class) for name, drift_class in settings.drift.items()]
    launder = [patch(name) for name in settings.launder]
    environment = _gather(problems, _environment_after, service, folder, settings)
    baseline = _gather(problems, _baseline_tests, service, folder, settings)
    where = f"{folder / TASK_FILE}: show"
    shown = _gather(problems, matching, service.source, settings.show, where)
    if problems or not (acceptance and reference and oracle and environment and baseline):
        return None
    return Task(
        id=id_of(folder),
        folder=folder,
        service=service,
        set=settings.set,
        kind=settings.kind,
        mechanism=settings.mechanism,
        credit=settings.credit,
        instruction=settings.instruction,
        shown=frozenset(shown) if shown else None,
        environment=environment,
        baseline_tests=tuple(baseline),
        acceptance=acceptance,
        oracle_file=oracle[0],
        oracle=oracle[1],
        examples=examples or {},
        scenarios=scenarios or {},
        reference=reference,
        alternatives=tuple(filter(None, alternatives)),
        drift=tuple(filter(None, drift)),
        launder=tuple(filter(None, launder)),
    )


def read_corpus(folders: Sequence[Path], *, apply_patches: bool = False) -> Corpus:
    """Every task that can be read, and every problem of the rest.

    Without `apply_patches`, a patch that does not apply is found only when it is needed.
    """
    services: dict[Path, Service | None] = {}
    problems: dict[str, list[str]] = {}
    tasks: list[Task] = []
    for folder in folders:
        home = folder.parent
        if home not in services:
            services[home] = _gather(problems.setdefault(home.name, []), load_service, home)
        if task := _load_task(
            services[home], folder, problems.setdefault(id_of(folder), []), apply_patches
        ):
            tasks.append(task)
    return Corpus(tuple(tasks), {name: found for name, found in problems.items() if found})


def load_tasks(
    task_dir: Path | None,
    globs: Sequence[str],
    sets: Sequence[str] | None = None,
    with_shipped: bool = False,
) -> tuple[Task, ...]:
    return read_corpus(select(task_dir, globs, sets, with_shipped)).whole()
