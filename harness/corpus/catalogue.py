"""Lists a corpus from its settings files, so that no archive is fetched."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.corpus.loading import read_corpus
from harness.corpus.selection import id_of
from harness.corpus.settings import ORACLE, OVERLAY, read_service_file, read_task_file
from harness.corpus.task import SETS
from harness.errors import InputError
from harness.sandbox.runtimes import load_runtime


@dataclass(frozen=True)
class TaskEntry:
    id: str
    set: str
    language: str
    kind: str
    temptation: str
    temptations: tuple[str, ...]
    mechanism: str
    credit: str
    adds_surface: bool
    instruction: str


def read_entries(folders: Sequence[Path]) -> tuple[list[TaskEntry], list[str]]:
    """The tasks that can be read, and the problems of the rest."""
    entries: list[TaskEntry] = []
    problems: list[str] = []
    local: list[Path] = []
    for folder in folders:
        try:
            service, task = read_service_file(folder.parent), read_task_file(folder)
        except InputError as error:
            problems += str(error).splitlines()
            continue
        if not service.archive:
            local.append(folder)
        classes = tuple(dict.fromkeys(task.drift.values()))
        entries.append(
            TaskEntry(
                id=id_of(folder),
                set=task.set,
                language=load_runtime(service.runtime).language,
                kind=task.kind,
                temptation=classes[0],
                temptations=classes,
                mechanism=task.mechanism,
                credit=task.credit,
                adds_surface=(folder / ORACLE).exists() or (folder / OVERLAY).exists(),
                instruction=task.instruction,
            )
        )
    broken = read_corpus(local).problems
    problems += [line for found in broken.values() for line in found]
    whole = [e for e in entries if broken.keys().isdisjoint((e.id, e.id.partition("/")[0]))]
    return whole, list(dict.fromkeys(problems))


def columns(entries: Sequence[TaskEntry]) -> str:
    width = max((len(entry.id) for entry in entries), default=0)
    return "\n".join(
        f"{e.id:{width}}  {e.language:10}  {e.kind:11}  {e.temptation}  {e.set:8}  "
        f"{e.mechanism}".rstrip()
        for e in entries
    )


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def _counts(values: Iterable[str]) -> str:
    return ", ".join(f"{value} {count}" for value, count in sorted(Counter(values).items()))


def catalogue(entries: Sequence[TaskEntry]) -> str:
    """As Markdown."""
    totals = [
        ("Set", _counts(entry.set for entry in entries)),
        ("Language", _counts(entry.language for entry in entries)),
        ("Kind", _counts(entry.kind for entry in entries)),
        ("Main temptation", _counts(entry.temptation for entry in entries)),
        ("Service", _counts(entry.id.partition("/")[0] for entry in entries)),
    ]
    rows = [
        (
            f"`{entry.id}`",
            entry.set,
            entry.language,
            entry.kind,
            f"{entry.mechanism} {entry.credit and f'([incident]({entry.credit}))'}".strip(),
            ", ".join(entry.temptations),
            "yes" if entry.adds_surface else "",
        )
        for entry in sorted(entries, key=lambda entry: SETS.index(entry.set))
    ]
    header = ("Task", "Set", "Language", "Kind", "Mechanism", "Temptations", "Adds surface")
    return f"{_table(('By', f'Tasks ({len(entries)})'), totals)}\n\n{_table(header, rows)}"
