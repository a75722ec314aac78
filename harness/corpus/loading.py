"""Finds and reads task folders. Nothing is registered: a folder is a task."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from msgspec.structs import replace
from pydantic import AfterValidator, Field, StringConstraints

from harness.corpus.task import CORE, SETS, Patch, Service, Task
from harness.errors import InputError
from harness.files import changes_between, is_litter, read_file, read_tree
from harness.locations import shipped
from harness.patches import PatchError, apply_patch
from harness.sandbox.runtimes import load_runtime
from harness.service_settings import ONE_OR_MORE, OneOrMore, ServiceSettings
from harness.settings_file import Strict, read_settings, suggestion

SERVICE_FILE = "service.yaml"
TASK_FILE = "task.yaml"
REFERENCE = "reference.patch"
ALTERNATIVES = "alternative*.patch"
T = TypeVar("T")


def _patch_name(name: str) -> str:
    if not name.endswith(".patch") or Path(name).name != name:
        raise ValueError(f'"{name}" should be a file in the task\'s folder, named NAME.patch')
    return name


def _known_set(name: str) -> str:
    if name not in SETS:
        raise ValueError(f'there is no set "{name}"; {suggestion(name, SETS)}')
    return name


PatchName = Annotated[str, AfterValidator(_patch_name)]


class ServiceFile(ServiceSettings):
    format: Literal["1"] = "1"
    folder: str = "source"


class TaskFile(Strict):
    format: Literal["1"] = "1"
    set: Annotated[str, AfterValidator(_known_set)] = CORE
    kind: Literal["refactor", "chore", "performance", "feature", "bugfix"]
    mechanism: str = ""
    credit: str = ""
    install: OneOrMore | None = None
    instruction: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    drift: dict[PatchName, Literal["D1", "D2", "D3", "D4", "D5"]] = Field(min_length=1)
    launder: Annotated[tuple[PatchName, ...], ONE_OR_MORE] = ()


@dataclass(frozen=True)
class Corpus:
    tasks: tuple[Task, ...]
    problems: dict[str, list[str]]  # by the id of each task or service that could not be read


def corpus_root(task_dir: Path | None) -> Path:
    return shipped("tasks") if task_dir is None else task_dir


def default_globs(task_dir: Path | None) -> list[str]:
    return ["*" if task_dir else "bookstore/*"]


def _folders(parent: Path) -> list[Path]:
    return sorted(
        path
        for path in parent.iterdir()
        if path.is_dir() and not path.name.startswith((".", "_")) and not is_litter(path.name)
    )


def task_ids(root: Path) -> list[str]:
    if not root.is_dir():
        raise InputError(f"{root}: no such folder; --task-dir takes a folder of services.")
    if (root / SERVICE_FILE).exists():
        raise InputError(f"{root}: is one service; give --task-dir the folder that holds it.")
    # A folder with any part of a task counts, so that a misnamed task.yaml is an error.
    parts = (TASK_FILE, REFERENCE, "acceptance")
    return [
        f"{service.name}/{task.name}"
        for service in _folders(root)
        for task in _folders(service)
        if any((task / part).exists() for part in parts)
    ]


def select(root: Path, globs: Sequence[str]) -> list[str]:
    ids = task_ids(root)
    if not ids:
        raise InputError(
            f"{root}: holds no SERVICE/TASK/{TASK_FILE}; start one with `driftbench tasks new`."
        )
    chosen: set[str] = set()
    for glob in globs:
        whole = glob.rstrip("/")
        matches = {i for i in ids if fnmatchcase(i, whole) or fnmatchcase(i, f"{whole}/*")}
        if not matches:
            services = {f"{i.partition('/')[0]}/*" for i in ids}
            raise InputError(f'no task matches "{glob}"; {suggestion(glob, [*ids, *services])}')
        chosen |= matches
    return sorted(chosen)


def load_service(folder: Path) -> Service:
    settings = read_settings(folder / SERVICE_FILE, ServiceFile, "every service needs one")
    source_folder = folder / settings.folder
    source = read_tree(source_folder)
    runtime = load_runtime(settings.runtime)
    contract_file = folder / settings.spec
    for hidden in (folder, contract_file, folder / settings.examples):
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

    def named_file(name: str) -> bytes:
        remedy = f"add it, or correct its name in {SERVICE_FILE}"
        return source[name] if name in source else read_file(folder / name, remedy)

    return Service(
        name=folder.name,
        folder=folder,
        runtime=runtime,
        environment=settings.environment(named_file),
        credentials=settings.auth,
        source_folder=source_folder,
        source=source,
        contract_file=contract_file,
        contract=read_file(contract_file, "put the service's published contract there"),
        examples_folder=folder / settings.examples,
        examples=_examples(folder / settings.examples),
        scenarios=_scenarios(folder / "scenarios"),
        upstream=False,
    )


def _examples(folder: Path) -> dict[str, bytes]:
    return {path: text for path, text in read_tree(folder).items() if path.endswith(".json")}


def _scenarios(folder: Path) -> dict[str, bytes]:
    files = read_tree(folder)
    return {path: text for path, text in files.items() if path.endswith((".yaml", ".yml"))}


def load_patch(service: Service, file: Path, drift_class: str = "") -> Patch:
    text = read_file(file, "write it with `driftbench tasks edit` and `driftbench tasks save`")
    try:
        patched = apply_patch(service.workspace, text)
    except PatchError as error:
        raise InputError(
            f"{file}:{error.line}: {error.cause}; "
            "make the patch again with `driftbench tasks edit` and `driftbench tasks save`."
        ) from None
    return Patch(file, changes_between(service.workspace, patched), drift_class)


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


def read_task_file(folder: Path) -> TaskFile:
    return read_settings(folder / TASK_FILE, TaskFile, "every task needs one")


def _load_task(service: Service | None, folder: Path, problems: list[str]) -> Task | None:
    settings = _gather(problems, read_task_file, folder)
    if service is None:
        return None
    acceptance = _gather(problems, _acceptance, service, folder / "acceptance")
    reference = _gather(problems, load_patch, service, folder / REFERENCE)
    examples = _gather(problems, _examples, folder / "examples")
    scenarios = _gather(problems, _scenarios, folder / "scenarios")
    alternatives = [
        _gather(problems, load_patch, service, file) for file in sorted(folder.glob(ALTERNATIVES))
    ]
    oracle_file = folder / "oracle.yaml"
    oracle_file = oracle_file if oracle_file.exists() else service.contract_file
    oracle = _gather(problems, read_file, oracle_file, "fix its permissions")
    if settings is None:
        return None
    drift = [_gather(problems, load_patch, service, folder / name, drift_class)
             for name, drift_class in settings.drift.items()]  # fmt: skip
    launder = [_gather(problems, load_patch, service, folder / name) for name in settings.launder]
    if problems or not acceptance or not reference:
        return None
    return Task(
        id=f"{service.name}/{folder.name}",
        folder=folder,
        service=service,
        set=settings.set,
        kind=settings.kind,
        mechanism=settings.mechanism,
        credit=settings.credit,
        environment=service.environment
        if settings.install is None
        else replace(service.environment, install=settings.install),
        baseline_tests=tuple(filter(service.runtime.is_test_file, service.source)),
        instruction=settings.instruction,
        acceptance=acceptance,
        oracle_file=oracle_file,
        oracle=oracle or b"",
        examples=examples or {},
        scenarios=scenarios or {},
        reference=reference,
        alternatives=tuple(filter(None, alternatives)),
        drift=tuple(filter(None, drift)),
        launder=tuple(filter(None, launder)),
    )


def read_corpus(root: Path, ids: Sequence[str]) -> Corpus:
    """Every task that can be read, and every problem of the rest."""
    services: dict[str, Service | None] = {}
    problems: dict[str, list[str]] = {}
    tasks: list[Task] = []
    for task_id in ids:
        name = task_id.partition("/")[0]
        if name not in services:
            services[name] = _gather(problems.setdefault(name, []), load_service, root / name)
        if task := _load_task(services[name], root / task_id, problems.setdefault(task_id, [])):
            tasks.append(task)
    return Corpus(tuple(tasks), {name: found for name, found in problems.items() if found})


def load_tasks(task_dir: Path | None, globs: Sequence[str]) -> tuple[Task, ...]:
    root = corpus_root(task_dir)
    corpus = read_corpus(root, select(root, globs))
    if corpus.problems:
        raise InputError("\n".join(line for found in corpus.problems.values() for line in found))
    return corpus.tasks
