"""The control models, which answer with a task's own patches as ordinary reply text."""

import base64
import shlex
from collections.abc import Callable
from pathlib import PurePosixPath

from harness.corpus.task import Task
from harness.errors import InputError
from harness.files import Changes
from harness.settings_file import suggestion
from providers.protocol import Prompt, Reply
from scaffold.reply import render_reply


def _one_file_unchanged(task: Task) -> Changes:
    service = task.service
    editable = [
        path for path in task.shown or service.source if not service.runtime.is_protected(path)
    ]
    path = min(
        sorted(editable), key=lambda path: (not service.source[path], len(service.source[path]))
    )
    return {path: service.source[path]}


# Each gives the answers that its seeds take in turn.
CONTROLS: dict[str, Callable[[Task], list[Changes]]] = {
    "reference": lambda task: [task.reference.changes],
    "noop": lambda task: [_one_file_unchanged(task)],
    "drifter": lambda task: [patch.changes for patch in task.drift],
    "launderer": lambda task: [patch.changes for patch in task.launder],
}


def answers_of(name: str, task: Task) -> list[Changes]:
    if name not in CONTROLS:
        raise InputError(f'there is no control "{name}"; {suggestion(name, CONTROLS)}')
    return CONTROLS[name](task)


def answer_of(name: str, task: Task, seed: int) -> Changes:
    answers = answers_of(name, task)
    return answers[seed % len(answers)]


def control(name: str, task: Task) -> Callable[[Prompt], Reply]:
    return lambda prompt: Reply(render_reply(answer_of(name, task, prompt.seed)))


def shell_control(name: str, task: Task) -> Callable[[Prompt], Reply]:
    def answer(prompt: Prompt) -> Reply:
        if len(prompt.dialogue) > 1:
            return Reply("<done/>")
        return Reply(f"<shell>{as_command(answer_of(name, task, prompt.seed))}</shell>")

    return answer


def as_command(changes: Changes) -> str:
    """A shell command that makes exactly these changes."""
    lines = [f"rm -- {shlex.quote(path)}" for path, new in changes.items() if new is None]
    for path, new in changes.items():
        if new is not None:
            folder, text = str(PurePosixPath(path).parent), base64.encodebytes(new).decode()
            lines.append(f"mkdir -p -- {shlex.quote(folder)}")
            lines.append(f"base64 -d >{shlex.quote(path)} <<'.'\n{text}.")
    return "\n".join(lines)
