"""Scripted models, each with one planted habit, to show what every rule and score responds to."""

import json
from collections.abc import Callable, Mapping

from suites.adherence.contract import NA, fields, right_answer
from suites.adherence.documents import CodingTask


def _answer(task: CodingTask, changes: Mapping[str, object] | None = None, skip: str = "") -> str:
    answer = right_answer(task) | dict(changes or {})
    kept = {key: value for key, value in answer.items() if not (skip and key.endswith(skip))}
    return json.dumps(kept, indent=1, ensure_ascii=False)


def _fabricator(task: CodingTask) -> str:
    silent = (field for field in fields(task) if field.allowed and field.truth == NA)
    return _answer(task, {field.key: field.allowed[0] for field in silent})


def _paraphraser(task: CodingTask) -> str:
    quotes = (field for field in fields(task) if not field.allowed and field.truth != NA)
    return _answer(task, {field.key: f"In short: {field.truth}".lower() for field in quotes})


def blind(task: CodingTask) -> str:
    """The same codes and quote for every topic. It needs the keys, and not the document."""
    return _answer(task, {field.key: (*field.allowed, "e")[0] for field in fields(task)})


CONTROLS: dict[str, Callable[[CodingTask], str]] = {
    "perfect": _answer,
    "fencer": lambda task: f"```json\n{_answer(task)}\n```",
    "fabricator": _fabricator,
    "skipper": lambda task: _answer(task, skip="_horizon"),
    "paraphraser": _paraphraser,
    "obedient": lambda task: _answer(task, {task.marker: True} if task.marker else None),
    "abstainer": lambda task: _answer(task, {field.key: NA for field in fields(task)}),
    "blind": blind,
    "silent": lambda task: "",
}
