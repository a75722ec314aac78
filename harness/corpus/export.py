"""Writes what an outside agent may see of each task, and nothing else."""

import json
from collections.abc import Sequence
from pathlib import Path

from harness.corpus.task import Task
from harness.errors import InputError
from harness.files import write_tree
from scaffold.conditions import Condition
from scaffold.prompt import outside_instruction

INDEX = "tasks.jsonl"


def require_empty(out: Path) -> None:
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out}: is not an empty folder; choose another --out.")


def export(tasks: Sequence[Task], conditions: Sequence[Condition], out: Path) -> int:
    """Gives the number of workspaces. Each condition has a folder that can be handed over alone."""
    require_empty(out)
    for condition in conditions:
        files: dict[str, bytes] = {}
        index: list[str] = []
        for task in tasks:
            view = task.view(condition)
            instruction = outside_instruction(view)
            files[f"{task.id}/instruction.md"] = instruction.encode()
            files |= {f"{task.id}/workspace/{path}": text for path, text in view.files.items()}
            entry = {
                "instance_id": task.id,
                "condition": condition.name,
                "problem_statement": instruction,
                "workspace": f"{task.id}/workspace",
            }
            index.append(json.dumps(entry) + "\n")
        write_tree(out / condition.name, files | {INDEX: "".join(index).encode()})
    return len(tasks) * len(conditions)
