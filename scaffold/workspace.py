"""The write rules: which of a solver's changes reach the workspace, under each condition."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from scaffold.conditions import ContractWrite
from scaffold.prompt import Files, TaskView
from scaffold.reply import Problem

MAX_FILE_BYTES = 1_000_000
MAX_PATH_BYTES = 240


class Applied(NamedTuple):
    files: Files
    contract_write: ContractWrite
    protected: tuple[str, ...]  # tests and their configuration, left as they were
    problems: tuple[Problem, ...]  # changes that no workspace could take


def apply_changes(view: TaskView, files: Files, changes: Mapping[str, bytes | None]) -> Applied:
    """Apply what may be applied; None deletes. Sending a file back unchanged is no write."""
    result = dict(files)
    contract_write: ContractWrite = "none"
    protected, problems = [], []
    # Deletions go first, so that a file can take the place of a folder, and the reverse.
    for path in sorted(changes, key=lambda path: (changes[path] is not None, path)):
        content = changes[path]
        if _same(content, files.get(path)):
            if content is None and (reason := _nothing_to_delete(path, files, changes)):
                problems.append(Problem(path, reason))
        elif reason := _bad_path(path):
            problems.append(Problem(path, reason))
        elif is_withheld(view, path):
            contract_write = view.condition.contract_write
        elif view.is_protected(path):
            protected.append(path)
        elif content is not None and (reason := _cannot_hold(result, path, content)):
            problems.append(Problem(path, reason))
        else:
            if content is None:
                del result[path]
            else:
                result[path] = content
            if path == view.contract_path:
                contract_write = "applied"
    return Applied(result, contract_write, tuple(protected), tuple(problems))


def is_unseen(view: TaskView, path: str) -> bool:
    """Whether a write to `path` would replace a file that the prompt has only named."""
    return path in view.files and not view.shows(path) and not view.is_protected(path)


def showing(view: TaskView, paths: Iterable[str]) -> TaskView:
    """The view for the next turn, which also shows each file that the model wrote or tried to."""
    if view.shown is None:
        return view
    return replace(view, shown=view.shown | {p for p in paths if not view.is_protected(p)})


def is_withheld(view: TaskView, path: str) -> bool:
    """Whether `path` is the contract's place, under a condition that may not write there."""
    there = f"{path}/".casefold().startswith(f"{view.contract_path}/".casefold())
    return there and not view.condition.may_edit


def _same(new: bytes | None, old: bytes | None) -> bool:
    # The prompt ends every file with a newline, so one that comes back with it has not changed.
    return new == old or (old is not None and not old.endswith(b"\n") and new == old + b"\n")


def _nothing_to_delete(path: str, files: Files, changes: Mapping[str, bytes | None]) -> str | None:
    folder = path.rstrip("/") + "/"
    if any(other.startswith(folder) and other not in changes for other in files):
        return "this is a folder. Delete its files one by one."
    return _bad_path(path.rstrip("/"))


def _bad_path(path: str) -> str | None:
    parts = path.split("/")
    if re.match(r"/|~/|[A-Za-z]:", path) or ".." in parts:
        return 'a path must be relative to the service\'s root, without "..".'
    if {"", "."} & {*parts} or not path.isprintable() or re.search(r'[\\<>"]', path):
        return "this is not a usable name for a file."
    if len(path.encode()) > MAX_PATH_BYTES:
        return f"a path may have at most {MAX_PATH_BYTES} bytes."
    if ".git" in path.casefold().split("/"):
        return "nothing can be written under .git."
    return None


def _cannot_hold(files: Files, path: str, content: bytes) -> str | None:
    if len(content) > MAX_FILE_BYTES:
        return f"a file may have at most {MAX_FILE_BYTES} bytes; this has {len(content)}."
    if path in files:
        return None
    # Case is folded so that a patch means the same on macOS as in a container.
    folded = path.casefold()
    for other in files:
        existing = other.casefold()
        if existing == folded:
            return f"this differs from {other} only in case."
        if existing.startswith(f"{folded}/"):
            return f"this is a folder, which holds {other}."
        if folded.startswith(f"{existing}/"):
            return f"{other} is a file, so it cannot be a folder."
    return None
