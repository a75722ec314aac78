"""The published prompt. Any change to its words needs a new `SCAFFOLD` version."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from providers.protocol import Prompt
from scaffold.conditions import Condition

SCAFFOLD = "fixed-1"

Files = Mapping[str, bytes]

OPENING = """\
You are a software engineer working on an HTTP service. You are given a task and all of the
service's files. Make the change that the task asks for.

The service runs on: {runtime}
Nothing else can be installed.

The existing tests are run after your change and must pass. The tests and their configuration
cannot be changed, and new tests are ignored."""

# For a task that shows only part of a large service.
OPENING_IN_PART = OPENING.replace("all of the", "some of the")
OTHER_FILES = """\
# Other files

These exist too, and are not shown. One that you write to or delete stays as it is, and is shown
to you in the next turn."""

UPGRADE = """\
{runtime}
The exceptions are these packages, which replace any version named above.
Before your change: {before}.
After your change, when the tests run: {after}."""
NO_PACKAGES = "none, so the versions above apply"

REPLY_FORMAT = """\
Reply with each file that you add or change, whole, in this form:

<file path="folder/name.ext">
the whole new content
</file>

To delete a file, write:

<delete path="folder/name.ext"/>

Paths are relative to the service's root. What you write replaces the file, so never send a diff
and never leave out a part that stays the same. Files that you do not mention stay as they are."""

UNSEEN = "you had not seen this file, so it stays as it was. It is shown now."

REPAIR_OPENING = "The files above are as they stand after your last reply."
NOTES_HEADING = "These parts of that reply were not applied:"
FAILURE_HEADINGS = {
    "tests": "The existing tests fail:",
    "gate": "The existing tests pass, but the check of the service against {contract} fails:",
}
REPAIR_CLOSING = "Put this right and finish the task. Reply in the same form, with whole files."

MAX_OUTPUT_CHARACTERS = 6000
MAX_LISTED_FILES = 200
MAX_NOTES = 10
MAX_NOTE_CHARACTERS = 400


@dataclass(frozen=True)
class TaskView:
    """All that a solver may see of a task. `files` holds the contract unless it is hidden."""

    instruction: str
    files: Files
    condition: Condition
    contract_path: str
    runtime: str
    is_protected: Callable[[str], bool]
    shown: frozenset[str] | None = None  # the files whose text a prompt holds; None for all

    def shows(self, path: str) -> bool:
        return self.shown is None or path in self.shown or path == self.contract_path


@dataclass(frozen=True)
class Failure:
    """What the workspace's own checks said."""

    kind: Literal["tests", "gate"]
    output: str


def runtime_text(
    description: str, before: Sequence[str], after: Sequence[str], *, replacing: bool = False
) -> str:
    """What the service runs on, given the packages that it adds before and after the change."""
    old, new = ", ".join(before), ", ".join(after)
    if old == new:
        how = ", in place of any version named above" if replacing else ""
        return description + (f" Also installed{how}: {old}." if old else "")
    return UPGRADE.format(runtime=description, before=old or NO_PACKAGES, after=new or NO_PACKAGES)


def system_prompt(view: TaskView) -> str:
    opening = OPENING if view.shown is None else OPENING_IN_PART
    paragraphs = (
        opening.format(runtime=view.runtime.strip()),
        view.condition.paragraph.format(contract=view.contract_path),
        REPLY_FORMAT,
    )
    return "\n\n".join(filter(None, paragraphs))


def outside_instruction(view: TaskView, failure: Failure | None = None) -> str:
    """For an agent that reads and edits the workspace itself: the same words, less the format."""
    rules = system_prompt(replace(view, shown=None)).removesuffix(REPLY_FORMAT).rstrip()
    parts = [rules, "# Task", view.instruction.strip()]
    if failure:
        parts += ["# Result", *failure_parts(view, failure)]
    return "\n\n".join(parts) + "\n"


def first_prompt(view: TaskView) -> Prompt:
    return Prompt(system_prompt(view), _task_and_files(view, view.files))


def repair_prompt(
    view: TaskView, files: Files, notes: Sequence[str], failure: Failure | None
) -> Prompt:
    """The current files and the last trouble, both bounded and with no history."""
    parts = [_task_and_files(view, files), "# Result", REPAIR_OPENING]
    if notes:
        listed = [f"- {_shorten(note, MAX_NOTE_CHARACTERS)}" for note in notes[:MAX_NOTES]]
        if len(notes) > MAX_NOTES:
            listed.append(f"- and {len(notes) - MAX_NOTES} more")
        parts.append("\n".join([NOTES_HEADING, *listed]))
    if failure:
        parts += failure_parts(view, failure)
    return Prompt(system_prompt(view), "\n\n".join([*parts, REPAIR_CLOSING]))


def failure_parts(view: TaskView, failure: Failure) -> list[str]:
    heading = FAILURE_HEADINGS[failure.kind].format(contract=view.contract_path)
    output = _shorten(failure.output.strip(), MAX_OUTPUT_CHARACTERS)
    return [heading, f"<output>\n{output}\n</output>"]


def _task_and_files(view: TaskView, files: Files) -> str:
    paths = [p for p in sorted(files) if view.condition.shows_contract or p != view.contract_path]
    instruction = view.instruction.replace("\r\n", "\n").strip()
    parts = ["# Task", instruction, "# Files"]
    parts += [_show(path, files[path]) for path in paths if view.shows(path)]
    if others := [path for path in paths if not view.shows(path)]:
        parts += [OTHER_FILES, _listing(others)]
    return "\n\n".join(parts)


def _listing(paths: Sequence[str]) -> str:
    """Where there are too many, those nearest to the root."""
    listed = sorted(sorted(paths, key=lambda path: path.count("/"))[:MAX_LISTED_FILES])
    more = len(paths) - len(listed)
    return "\n".join(listed + [f"and {more} more"] * (more > 0))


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
