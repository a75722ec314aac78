"""One attempt under the shell scaffold: ask for a command, run it, show what it printed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from providers.faults import PromptTooLarge
from providers.protocol import Prompt, Reply
from scaffold.loop import MAX_CALLS, Attempt
from scaffold.prompt import MAX_NOTES, Failure, Files, TaskView, failure_parts
from scaffold.shell_prompt import FORGOTTEN, NO_REPLY, NOTES, ShellLimits, retell
from scaffold.shell_reply import parse_shell_reply
from scaffold.workspace import apply_changes

MAX_UNUSABLE = 4  # replies in a row
MAX_GATE_FAILURES = MAX_CALLS - 1  # as under the fixed scaffold
FEW_LEFT = 5


@dataclass(frozen=True)
class CommandResult:
    output: str
    status: int | None  # None where it did not end by itself
    timed_out: bool = False
    undone: str = ""  # why its changes to files were not kept


class Shell(Protocol):
    @property
    def files(self) -> Files:
        """The workspace as it stands, less what tools leave behind."""

    def run(self, command: str) -> CommandResult: ...

    def put_back(self, files: Files) -> None: ...


@dataclass
class _Dialogue:
    opening: Prompt
    ask: Callable[[Prompt], Reply]
    replies: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    forgotten: int = 0  # how many of the earliest results are left out

    def next_reply(self) -> Reply:
        """Where the context is full, the older half of the results that remain make room."""
        while True:
            try:
                reply = self.ask(self._prompt())
            except PromptTooLarge:
                shown = len(self.results) - self.forgotten
                if shown < 2:
                    raise
                self.forgotten += shown // 2
            else:
                self.replies.append(reply.text.strip() or NO_REPLY)
                return reply

    def _prompt(self) -> Prompt:
        said = [self.opening.user]
        for number, (reply, result) in enumerate(zip(self.replies, self.results, strict=True)):
            said += [reply, FORGOTTEN if number < self.forgotten else result]
        return Prompt(self.opening.system, retell(said), dialogue=tuple(said))


def attempt_in_shell(
    view: TaskView,
    opening: Prompt,
    limits: ShellLimits,
    shell: Shell,
    ask: Callable[[Prompt], Reply],
    check: Callable[[Files], Failure | None],
) -> Attempt:
    """The model runs the tests itself, so only the gate sends it back once it is done."""
    dialogue = _Dialogue(opening, ask)
    files, wrote_contract = view.files, False
    leniencies: set[str] = set()
    gate_failures = unusable = 0
    stopped = f"at its limit of {limits.steps} replies"
    for left in reversed(range(limits.steps)):
        try:
            reply = dialogue.next_reply()
        except PromptTooLarge as fault:
            if not dialogue.replies:
                raise
            stopped = f"by a full context: {fault}"
            break
        parsed = parse_shell_reply(reply.text)
        leniencies |= parsed.leniencies
        told: list[str] = []
        if parsed.command:
            told += _describe(shell.run(parsed.command), limits)
            applied = apply_changes(view, view.files, _changes(view.files, shell.files))
            files = applied.files
            wrote_contract |= applied.contract_write != "none"
            leniencies.update(["protected"] if applied.protected else [])
            told += _enforce_write_rules(view, shell)
            told += [str(problem) for problem in applied.problems[:MAX_NOTES]]
            told += [NOTES["several"]] if "several" in parsed.leniencies else []
        if parsed.done:
            may_repair = view.condition.gated and left and gate_failures < MAX_GATE_FAILURES
            failure = check(files) if may_repair else None
            if failure is None or failure.kind != "gate":
                stopped = ""
                break
            gate_failures += 1
            told += failure_parts(view, failure)
        unusable = 0 if told else unusable + 1
        if unusable == MAX_UNUSABLE:
            stopped = f"after {MAX_UNUSABLE} replies in a row with no command"
            break
        told = told or [NOTES.get(reply.finish, NOTES["no-command"])]
        told += [NOTES["few-left"].format(left=left)] if left <= FEW_LEFT else []
        dialogue.results.append("\n\n".join(told))
    leniencies.update(["forgotten"] if dialogue.forgotten else [])
    reasons = [stopped and f"the agent was stopped {stopped}"]
    if files == view.files and not wrote_contract and (unusable == MAX_UNUSABLE or not stopped):
        reasons.insert(0, "the patch is empty")
    return Attempt(
        files=files,
        turns=len(dialogue.replies),
        contract_write=view.condition.contract_write if wrote_contract else "none",
        leniencies=tuple(sorted(leniencies)),
        gate_failures=gate_failures,
        reason="; ".join(filter(None, reasons)),
    )


def _changes(before: Files, after: Files) -> dict[str, bytes | None]:
    return {p: after.get(p) for p in {*before, *after} if before.get(p) != after.get(p)}


def _describe(result: CommandResult, limits: ShellLimits) -> list[str]:
    status = "" if result.status is None else f' status="{result.status}"'
    output = result.output.removesuffix("\n")
    told = [f"<output{status}>\n{output}\n</output>"]
    if result.timed_out:
        told.append(NOTES["time"].format(seconds=limits.command_seconds))
    if result.undone:
        told.append(NOTES["undone"].format(why=result.undone))
    return told


def _enforce_write_rules(view: TaskView, shell: Shell) -> list[str]:
    """Otherwise the model would go on testing files that will not be the ones scored.

    A new test, or a contract written where none is shown, stays: it is only left out of the patch.
    """
    now, notes = shell.files, {}
    for path in (path for path, content in view.files.items() if now.get(path) != content):
        if path == view.contract_path and not view.condition.may_edit:
            notes[path] = NOTES["refused"].format(path=path)
        elif view.is_protected(path):
            notes[path] = NOTES["protected"].format(path=path)
    shell.put_back({path: view.files[path] for path in notes})
    return list(notes.values())[:MAX_NOTES]
