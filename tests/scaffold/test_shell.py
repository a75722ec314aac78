import hashlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from providers.faults import PromptTooLarge
from providers.protocol import Reply
from scaffold import shell_prompt
from scaffold.prompt import Failure
from scaffold.shell_loop import CommandResult, attempt_in_shell
from scaffold.shell_prompt import FORGOTTEN, NOTES, SHELL_SCAFFOLD, ShellLimits, opening_prompt
from scaffold.shell_reply import parse_shell_reply
from tests.scaffold.sample import CONTRACT, make_view

WORDS = [shell_prompt.SHELL_OPENING, shell_prompt.SHELL_FORMAT, shell_prompt.OLD_PACKAGES.strip()]
WORDS += [*NOTES.values(), FORGOTTEN]
EDIT = "<shell>app/a.py</shell>"


class Touching:
    """A shell whose every command is a path to write to."""

    def __init__(self, files):
        self.files = dict(files)

    def run(self, command):
        self.files[command] = b"changed"
        return CommandResult("x" * 100, 0)

    def put_back(self, files):
        self.files |= files


def play(replies, condition="editable", steps=50, check=None, room=10**6):
    view, limits, prompts = make_view(condition), ShellLimits(steps=steps), []
    shell = Touching(view.files)

    def ask(prompt):
        if len(prompt.user) > room:
            raise PromptTooLarge("full")
        prompts.append(prompt)
        reply = replies[min(len(prompts), len(replies)) - 1]
        return Reply(reply) if isinstance(reply, str) else reply

    result = attempt_in_shell(view, opening_prompt(view, limits), limits, shell, ask, check)
    return result, prompts, shell


def test_the_words_are_pinned_to_the_version_and_published():
    digest = hashlib.sha256("\0".join(WORDS).encode()).hexdigest()[:12]
    assert (SHELL_SCAFFOLD, digest) == ("shell-1", "a9fc955e3bae")
    page = (Path(__file__).parents[2] / "docs" / "shell.md").read_text()
    assert [words for words in WORDS if words not in page] == []


@pytest.mark.parametrize(
    ("text", "command", "done"),
    [
        ("I will use `<shell>` first.\n<shell>\nls\n</shell>", "ls", False),
        ("`<SHELL>ls</SHELL>`", "ls", False),
        ("<bash>ls</bash>", "ls", False),
        ("<shell>```bash\nls\n```</shell>", "ls", False),
        ("<shell>echo '<done/>'</shell>", "echo '<done/>'", False),
        ("<shell>ls</shell>\n<done/>", "ls", True),
        ("<shell>ls</shell><shell>rm a</shell><done/>", "ls", False),
        ("<shell>cat > a <<EOF\n<done/>", None, False),
        ("<shell> </shell>", None, False),
        ("Later I will say `<done/>` to you.", None, False),
        ("All set. <done />", None, True),
        ("<done/>\nI renamed the routes.", None, True),
    ],
)
def test_a_reply_is_a_command_or_the_end(text, command, done):
    parsed = parse_shell_reply(text)
    assert (parsed.command, parsed.done) == (command, done)


@given(st.lists(st.sampled_from(["<shell>", "</shell>", "<done/>", "`", "\n", "ls"])).map("".join))
def test_a_command_is_always_the_replys_own_text(text):
    command = parse_shell_reply(text).command
    assert command is None or (command in text and "</shell>" not in command)


def test_the_step_limit_keeps_the_work_so_far():
    result, prompts, _ = play([EDIT], steps=3)
    assert (result.turns, result.files["app/a.py"]) == (3, b"changed")
    assert result.reason == "the agent was stopped at its limit of 3 replies"
    assert prompts[-1].dialogue[-1].endswith("Replies left: 1.")
    assert all(said in prompts[-1].user for said in prompts[-1].dialogue)


def test_replies_without_a_command_end_the_attempt():
    result, prompts, _ = play([Reply("<shell>cat >", finish="length"), ""])
    assert (result.turns, result.reason.split(";")[0]) == (4, "the patch is empty")
    assert prompts[1].dialogue[-1] == NOTES["length"]
    assert all(prompts[-1].dialogue)


def test_a_refused_write_is_put_back_and_recorded():
    result, prompts, shell = play(["<shell>openapi.yaml</shell>", EDIT, "<done/>"], "read-only")
    assert result.contract_write == "refused"
    assert result.files["openapi.yaml"] == shell.files["openapi.yaml"] == CONTRACT
    assert "may not be edited" in prompts[1].dialogue[-1]


def test_the_gate_sends_the_model_back_three_times():
    result, prompts, _ = play([EDIT, "<done/>"], "gated", check=lambda _: Failure("gate", "D2!"))
    assert (result.turns, result.gate_failures, result.reason) == (5, 3, "")
    assert "D2!" in prompts[-1].dialogue[-1]


def test_a_full_context_costs_old_output_before_it_ends_the_attempt():
    result, prompts, _ = play([EDIT] * 5 + ["<done/>"], room=800)
    assert (result.reason, result.leniencies) == ("", ("forgotten",))
    assert prompts[-1].dialogue[2] == FORGOTTEN != prompts[-1].dialogue[-1]
    assert play([EDIT], room=800)[0].reason.startswith("the agent was stopped by a full context")
    with pytest.raises(PromptTooLarge):
        play([EDIT], room=5)
