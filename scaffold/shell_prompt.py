"""The words of the shell scaffold. Any change to them needs a new `SHELL_SCAFFOLD` version."""

from collections.abc import Sequence
from dataclasses import dataclass

from providers.protocol import Prompt
from scaffold.prompt import OPENING, TaskView

SHELL_SCAFFOLD = "shell-1"

SHELL_OPENING = OPENING.replace("all of the\nservice's files", "a shell in the\nservice's folder")

SHELL_FORMAT = """\
In each reply, give one bash command, which may have several lines, in this form:

<shell>ls</shell>

You are then shown what it printed. When the task is finished, reply with:

<done/>

Each command starts in /workspace, with no input and no network. Files under /workspace and /tmp
are kept. Variables and running processes are not, so start a server and call it in one command.
Every file that you leave in /workspace is part of your change; keep scratch files in /tmp.
git works. `run-tests [FILE...]` runs the existing tests, and `start-service` serves on
127.0.0.1:$PORT until it is stopped.{old_packages}

You have {steps} replies. A command is stopped after {seconds} seconds, and of a long output you
see the first and last {half} bytes."""

OLD_PACKAGES = """
The new packages are installed. `with-old-packages COMMAND` runs a command with the old ones."""

NOTES = {
    "no-command": "The reply held no command. Give one between <shell> and </shell>, or reply "
    "<done/>.",
    "length": "The reply was cut off at the output limit, so nothing was run. Send less at once.",
    "blocked": "The reply was blocked by the provider's content filter.",
    "several": "Only the first command of the reply was run.",
    "protected": "{path}: put back, as the tests and their configuration cannot be changed.",
    "refused": "{path}: put back, as this file may not be edited.",
    "time": "The command was stopped after {seconds} seconds.",
    "undone": "What the command did to files was undone, since {why}.",
    "few-left": "Replies left: {left}.",
}
FORGOTTEN = "[This output was left out, to fit the context.]"
NO_REPLY = "[no text]"  # some providers refuse an empty message
RETOLD = ("# Your reply", "# Result")


@dataclass(frozen=True)
class ShellLimits:
    steps: int = 50  # model calls
    command_seconds: int = 120
    output_bytes: int = 10_000  # of one command


def opening_prompt(view: TaskView, limits: ShellLimits, *, old_packages: bool = False) -> Prompt:
    paragraphs = (
        SHELL_OPENING.format(runtime=view.runtime.strip()),
        view.condition.paragraph.format(contract=view.contract_path),
        SHELL_FORMAT.format(
            steps=limits.steps,
            seconds=limits.command_seconds,
            half=limits.output_bytes // 2,
            old_packages=OLD_PACKAGES if old_packages else "",
        ),
    )
    instruction = view.instruction.replace("\r\n", "\n").strip()
    return Prompt("\n\n".join(filter(None, paragraphs)), f"# Task\n\n{instruction}")


def retell(dialogue: Sequence[str]) -> str:
    """The dialogue as one text, for a plugin that sends a single message."""
    later = (f"{RETOLD[number % 2]}\n\n{said}" for number, said in enumerate(dialogue[1:]))
    return "\n\n".join([dialogue[0], *later])
