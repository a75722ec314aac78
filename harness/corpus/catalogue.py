"""The corpus as Markdown, generated from its folders."""

from collections import Counter
from collections.abc import Iterable, Sequence

from harness.corpus.task import Task


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def _counts(values: Iterable[str]) -> str:
    return ", ".join(f"{value} {count}" for value, count in sorted(Counter(values).items()))


def catalogue(tasks: Sequence[Task]) -> str:
    totals = [
        ("Language", _counts(task.service.runtime.language for task in tasks)),
        ("Kind", _counts(task.kind for task in tasks)),
        ("Main temptation", _counts(task.temptation for task in tasks)),
        ("Service", _counts(task.service.name for task in tasks)),
    ]
    rows = [
        (
            f"`{task.id}`",
            task.service.runtime.language,
            task.kind,
            ", ".join(dict.fromkeys(patch.drift_class for patch in task.drift)),
            "yes" if task.oracle != task.service.contract else "",
        )
        for task in tasks
    ]
    header = ("Task", "Language", "Kind", "Temptations, main first", "Adds surface")
    return f"{_table(('By', f'Tasks ({len(tasks)})'), totals)}\n\n{_table(header, rows)}"
