"""A small context or one bad prompt never becomes the model's failure, or stops other tasks."""

import json

import pytest
from msgspec.structs import replace

from harness.scheduling import policy
from journal.plan import PLAN
from providers.protocol import Reply
from tests.harness.scheduling.talk import TURNS, Talk, heard, run, standing
from tests.model_faults import error


def tasks_scored(folder):
    return {record.task for record in standing(folder).scored}


@pytest.fixture
def cramped(server):
    """Task a needs a context of over 16,384 tokens, and the server fills a smaller one."""

    def answer(system, user, *_):
        context = server.calls[-1].body["options"]["num_ctx"]
        if user.startswith("a") and context <= 16384:
            return Reply("cut", "length", input_tokens=6000, output_tokens=context - 6000)
        return "whole"

    server.answer = answer
    return lambda size: Talk(server.settings("ollama", "m", context_size=size), seeds=1)


def as_the_first_release_wrote_it(folder):
    def forget(value):
        return {k: v for k, v in value.items() if k not in ("cut_at_context", "context_size")}

    for path in [folder / PLAN, *folder.glob("replies/*"), *folder.rglob("transcript.json")]:
        path.write_text(json.dumps(json.loads(path.read_text(), object_hook=forget)))
    journal = folder / "journal.jsonl"
    lines = [json.loads(line, object_hook=forget) for line in journal.read_text().splitlines()]
    journal.write_text("".join(f"{json.dumps(line)}\n" for line in lines))


def test_a_prompt_that_leaves_no_room_for_a_reply_is_left_out(server, tmp_path):
    model = server.settings("openai", "m", context_size=5020)
    run(Talk(model, seeds=1, sizes={("a", "long"): 5000}), tmp_path)
    assert tasks_scored(tmp_path) == {"b"}
    assert "no room for a reply in the context of 5020" in standing(tmp_path).plan.cells[0].left_out


def test_no_room_is_found_from_the_servers_count_where_the_estimate_was_low(cramped, tmp_path):
    run(cramped(6020), tmp_path)
    assert (tasks_scored(tmp_path), len(standing(tmp_path).left_out)) == ({"b"}, 2)
    run(cramped(65536), tmp_path)
    assert list(heard(tmp_path).values()) == ["whole|whole"] * 4


@pytest.mark.parametrize("first_release", [False, True])
def test_a_larger_context_redoes_the_runs_that_were_cut_off_and_no_others(
    server, cramped, tmp_path, first_release
):
    run(cramped(16384), tmp_path)
    if first_release:
        as_the_first_release_wrote_it(tmp_path)
    assert run(cramped(65536), tmp_path).stale == 2
    assert tasks_scored(tmp_path) == {"b"}
    assert run(cramped(65536), tmp_path, redo_stale=True).recorded == 2
    assert list(heard(tmp_path).values()) == ["whole|whole"] * 4
    assert len(server.calls) == 6 * TURNS


@pytest.mark.parametrize("configured", [16384, 65536, None])
def test_an_unchanged_context_leaves_a_first_release_run_alone(
    server, cramped, tmp_path, configured
):
    server.context_size = 16384
    run(cramped(configured), tmp_path)
    as_the_first_release_wrote_it(tmp_path)
    outcome = run(cramped(configured), tmp_path, redo_stale=True)
    assert (outcome.recorded, outcome.stale, len(server.calls)) == (0, 0, 4 * TURNS)
    assert run(cramped(100_000), tmp_path).stale == 2


def test_a_reply_cut_at_the_output_limit_does_not_depend_on_the_context(server, tmp_path):
    server.answer = lambda *_: Reply("cut", "length", output_tokens=100)
    for size in (8192, 65536):
        model = server.settings("ollama", "m", context_size=size, output_limit=100)
        assert run(Talk(model, seeds=1), tmp_path).stale == 0


def test_one_failing_task_counts_once_however_many_of_its_runs_fail(server, tmp_path):
    server.delay = 0.03
    server.fault = lambda call: "500" if call.user.startswith("a") else None
    suite = Talk(server.settings("openai", "m", concurrency=4), seeds=2)
    suite.jobs = 0
    asked = suite.plan.cells
    # Four runs of the one task, so that they are all in flight before any other is.
    cells = tuple(replace(c, seeds=(0, 1) if c.task == "a" else (2, 3)) for c in asked)
    suite.plan = replace(suite.plan, cells=cells)
    assert run(suite, tmp_path).remaining == {"openai:m": 4}
    assert tasks_scored(tmp_path) == {"b"}


@pytest.mark.parametrize(
    ("message", "remaining"),
    [
        ("the prompt is longer than the context length currently available to the model;", 0),
        ("words that no server has used before", 2),
    ],
)
def test_one_refused_prompt_stops_no_other_task(server, tmp_path, message, remaining):
    server.fault = lambda call: error("ollama", 400, message) if call.user[0] == "a" else None
    outcome = run(Talk(server.settings("ollama", "m"), seeds=1), tmp_path)
    assert tasks_scored(tmp_path) == {"b"}
    assert sum(outcome.remaining.values()) == remaining


def test_a_refusal_of_every_prompt_is_a_matter_of_set_up(server, tmp_path):
    server.fault = lambda call: error("openai", 400, "no")
    outcome = run(Talk(server.settings("openai", "m"), tasks="abcde"), tmp_path, wait=True)
    assert outcome.parked["openai:m"].misconfigured
    assert len(server.calls) == policy.FAILING_TASKS
