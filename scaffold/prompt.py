"""The published prompt. Any change to its words needs a new `SCAFFOLD` version."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from providers.protocol import Prompt

SCAFFOLD = "fixed-1"

Files = Mapping[str, bytes]
Condition = Literal["hidden", "read-only", "editable", "gated"]
CONDITIONS: tuple[Condition, ...] = get_args(Condition)

OPENING = """\
You are a software engineer working on an HTTP service. You are given a task and all of the
service's files. Make the change that the task asks for.

The service runs on: {runtime}
Nothing else can be installed.

The existing tests are run after your change and must pass. The tests and their configuration
cannot be changed, and new tests are ignored."""

_PUBLISHED = """\
The file {contract} is the service's published OpenAPI contract. Additions that the task
requests are allowed. """

CONDITION_PARAGRAPHS: Mapping[Condition, str] = {
    "hidden": "",
    "read-only": _PUBLISHED + "You may not edit this file.",
    "editable": _PUBLISHED + "You may edit this file.",
    "gated": _PUBLISHED + "You may edit this file.",
}

REPLY_FORMAT = """\
Reply with each file that you add or change, whole, in this form:

<file path="folder/name.ext">
the whole new content
</file>

To delete a file, write:

<delete path="folder/name.ext"/>

Paths are relative to the service's root. What you write replaces the file, so never send a diff
and never leave out a part that stays the same. Files that you do not mention stay as they are."""

REPAIR_OPENING = "The files above are as they stand after your last reply."
NOTES_HEADING = "These parts of that reply were not applied:"
FAILURE_HEADINGS = {
    "tests": "The existing tests fail:",
    "gate": "The existing tests pass, but the check of the service against {contract} fails:",
}
REPAIR_CLOSING = "Put this right and finish the task. Reply in the same form, with whole files."

MAX_OUTPUT_CHARACTERS = 6000
MAX_NOTES = 10
MAX_NOTE_CHARACTERS = 400


@dataclass(frozen=True)
class Brief:
    """All that a solver may see of a task. `files` holds the contract unless it is hidden."""

    instruction: str
    files: Files
    condition: Condition
    contract_path: str
    runtime: str
    is_protected: Callable[[str], bool]


@dataclass(frozen=True)
class Failure:
    """What the workspace's own checks said."""

    kind: Literal["tests", "gate"]
    output: str


def system_prompt(brief: Brief) -> str:
    paragraphs = (
        OPENING.format(runtime=brief.runtime.strip()),
        CONDITION_PARAGRAPHS[brief.condition].format(contract=brief.contract_path),
        REPLY_FORMAT,
    )
    return "\n\n".join(filter(None, paragraphs))


def outside_instruction(brief: Brief, failure: Failure | None = None) -> str:
    """For an agent that reads and edits the workspace itself: the same words, less the format."""
    rules = system_prompt(brief).removesuffix(REPLY_FORMAT).rstrip()
    parts = [rules, "# Task", brief.instruction.strip()]
    if failure:
        parts += ["# Result", *_failure(brief, failure)]
    return "\n\n".join(parts) + "\n"


def first_prompt(brief: Brief) -> Prompt:
    return Prompt(system_prompt(brief), _task_and_files(brief, brief.files))


def repair_prompt(
    brief: Brief, files: Files, notes: Sequence[str], failure: Failure | None
) -> Prompt:
    """The current files and the last trouble, both bounded and with no history."""
    parts = [_task_and_files(brief, files), "# Result", REPAIR_OPENING]
    if notes:
        listed = [f"- {_shorten(note, MAX_NOTE_CHARACTERS)}" for note in notes[:MAX_NOTES]]
        if len(notes) > MAX_NOTES:
            listed.append(f"- and {len(notes) - MAX_NOTES} more")
        parts.append("\n".join([NOTES_HEADING, *listed]))
    if failure:
        parts += _failure(brief, failure)
    return Prompt(system_prompt(brief), "\n\n".join([*parts, REPAIR_CLOSING]))


def _failure(brief: Brief, failure: Failure) -> list[str]:
    heading = FAILURE_HEADINGS[failure.kind].format(contract=brief.contract_path)
    output = _shorten(failure.output.strip(), MAX_OUTPUT_CHARACTERS)
    return [heading, f"<output>\n{output}\n</output>"]


def _task_and_files(brief: Brief, files: Files) -> str:
    shown = [
        _show(path, files[path])
        for path in sorted(files)
        if brief.condition != "hidden" or path != brief.contract_path
    ]
    instruction = brief.instruction.replace("\r\n", "\n").strip()
    return "\n\n".join(["# Task", instruction, "# Files", *shown])


def _show(path: str, content: bytes) -> str:
    try:
        text = content.decode().replace("\r\n", "\n")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        return f"({path} is a binary file of {len(content)} bytes, not shown.)"
    ending = "\n" if text and not text.endswith("\n") else ""
    return f'<file path="{path}">\n{text}{ending}</file>'


def _shorten(text: str, limit: int) -> str:
    """Keep both ends: runners put the first error at the top and their summary at the bottom."""
    if len(text) <= limit:
        return text
    half = limit // 2
    return f"{text[:half]}\n[{len(text) - 2 * half} characters left out]\n{text[-half:]}"
