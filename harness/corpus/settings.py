"""The files that describe a corpus, a service and a task."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from harness.corpus.archives import ArchiveSettings
from harness.corpus.task import CORE, SETS
from harness.service_settings import ONE_OR_MORE, OneOrMore, ServiceSettings
from harness.settings_file import Strict, read_settings, suggestion

CORPUS_FILE = "corpus.yaml"
SERVICE_FILE = "service.yaml"
TASK_FILE = "task.yaml"
REFERENCE = "reference.patch"
ALTERNATIVE = "alternative.patch"
ORACLE = "oracle.yaml"
OVERLAY = "overlay.yaml"


def _patch_name(name: str) -> str:
    if not name.endswith(".patch") or Path(name).name != name:
        raise ValueError(f'"{name}" should be a file in the task\'s folder, named NAME.patch')
    return name


def _known_set(name: str) -> str:
    if name not in SETS:
        raise ValueError(f'there is no set "{name}"; {suggestion(name, SETS)}')
    return name


def _label(text: str) -> str:
    if len(text) > 40 or "|" in text or not text.isprintable():
        raise ValueError('should be a label of at most 40 characters, on one line and without "|"')
    return text


def _url(text: str) -> str:
    if not text.startswith(("https://", "http://")) or len(text.split()) != 1:
        raise ValueError("should be one URL, starting with https://")
    return text


PatchName = Annotated[str, AfterValidator(_patch_name)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class CorpusFile(Strict):
    version: Text = "private"
    canary: str = ""


class ServiceFile(ServiceSettings):
    format: Literal["1"] = "1"
    folder: str = "source"
    archive: ArchiveSettings | None = None
    known_violations: dict[str, Literal["D1", "D2", "D3", "D4", "D5"]] = {}  # by operation


class TaskFile(Strict):
    format: Literal["1"] = "1"
    set: Annotated[str, AfterValidator(_known_set)] = CORE
    kind: Literal["refactor", "chore", "performance", "feature", "bugfix"]
    mechanism: Annotated[Text, AfterValidator(_label)] = ""
    credit: Annotated[Text, AfterValidator(_url)] = ""
    instruction: Text
    show: OneOrMore = ()
    baseline: OneOrMore = ()
    install: OneOrMore | None = None
    drift: dict[PatchName, Literal["D1", "D2", "D3", "D4", "D5"]] = Field(min_length=1)
    launder: Annotated[tuple[PatchName, ...], ONE_OR_MORE] = ()
    copied_from: str = ""


def read_corpus_file(root: Path) -> CorpusFile:
    file = root / CORPUS_FILE
    return read_settings(file, CorpusFile, "fix its permissions") if file.exists() else CorpusFile()


def read_service_file(folder: Path) -> ServiceFile:
    return read_settings(folder / SERVICE_FILE, ServiceFile, "every service needs one")


def read_task_file(folder: Path) -> TaskFile:
    return read_settings(folder / TASK_FILE, TaskFile, "every task needs one")


def alternative_names(folder: Path, settings: TaskFile) -> list[str]:
    """The task's other right answers: `alternative.patch`, `alternative-NAME.patch`."""
    names = {file.name for file in folder.glob("alternative*.patch")}
    return sorted(names - {*settings.drift, *settings.launder})


def overlay_of(patch: Path) -> Path:
    """Where a patch may keep its edit of the contract."""
    return patch.with_suffix(f".{OVERLAY}")
