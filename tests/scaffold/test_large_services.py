"""A task that shows the fixed scaffold only some of its files."""

from dataclasses import replace

import pytest

from providers.protocol import Reply
from scaffold.loop import attempt
from scaffold.prompt import MAX_LISTED_FILES, UNSEEN, Failure, first_prompt, outside_instruction
from tests.scaffold.sample import block, make_view

FILES = {"app/seen.py": b"seen = 1\n", "app/other.py": b"other = 1\n"}


def view_of(condition="hidden", files=FILES):
    view = make_view(condition)
    contract = {p: text for p, text in view.files.items() if p == view.contract_path}
    return replace(view, files=files | contract, shown=frozenset({"app/seen.py"}))


def converse(*replies, failures=()):
    prompts, replies, failures = [], iter(replies), iter(failures)

    def ask(system, user):
        prompts.append(user)
        return Reply(next(replies))

    return attempt(view_of(), ask, lambda files: next(failures, None)), prompts


@pytest.mark.parametrize("condition", ["hidden", "read-only"])
def test_other_files_are_named_and_the_contract_follows_the_condition(condition):
    view = view_of(condition)
    prompt = first_prompt(view)
    assert "seen = 1" in prompt.user
    assert "other = 1" not in prompt.user
    assert prompt.user.endswith("\n\napp/other.py")
    assert ('<file path="openapi.yaml">' in prompt.user) == (condition == "read-only")
    assert "some of the" in prompt.system
    assert "all of the" in outside_instruction(view)


def test_the_list_of_names_is_bounded():
    many = {f"a/b/{number}.py": b"" for number in range(5000)}
    user = first_prompt(view_of(files=FILES | many)).user
    assert user.endswith(f"app/other.py\nand {5001 - MAX_LISTED_FILES} more")
    assert user.count("a/b/") == MAX_LISTED_FILES - 1


@pytest.mark.parametrize(
    "blind", [block("app/other.py", "guess = 1\n"), '<delete path="app/other.py"/>']
)
def test_a_file_is_changed_only_once_it_has_been_shown(blind):
    done, prompts = converse(blind, block("app/other.py", "other = 2\n"))
    assert f"app/other.py: {UNSEEN}" in prompts[1]
    assert "other = 1" in prompts[1]
    assert (done.turns, done.files["app/other.py"]) == (2, b"other = 2\n")


def test_a_repair_shows_what_the_model_added():
    new = block("app/new.py", "added = 1\n")
    _, prompts = converse(new, block("app/seen.py", "seen = 2\n"), failures=[Failure("tests", "")])
    assert "added = 1" in prompts[1]
    assert "other = 1" not in prompts[1]
