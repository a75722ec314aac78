"""The fault policy, with real provider clients and a suite that only talks."""

from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from contract_scoring.target import ScoringError
from harness.scheduling import policy
from harness.scheduling.status import status_of
from providers.faults import Misconfigured, QuotaExhausted, RateLimited, Transient
from providers.protocol import Reply
from tests.harness.scheduling.talk import TURNS, Talk, heard, run, standing
from tests.model_server import PASSING_FAULTS, Raw


@pytest.mark.parametrize("protocol", ["ollama", "gemini", "openai"])
def test_passing_faults_change_no_result(server, tmp_path, protocol):
    suite = Talk(server.settings(protocol, "m"), seeds=1)
    run(suite, tmp_path / "calm")
    server.script(*(step for fault in PASSING_FAULTS for step in (fault, None)))
    outcome = run(suite, tmp_path / "rough")
    assert (outcome.recorded, outcome.unscored, outcome.remaining) == (4, 0, {})
    assert heard(tmp_path / "rough") == heard(tmp_path / "calm")


def test_a_parked_model_stalls_no_other_and_resumes_without_repeating_a_call(server, tmp_path):
    suite = Talk(server.settings("gemini", "m"), server.settings("openai", "n"))
    server.fault = lambda call: "daily" if call.model == "m" and len(answered("m")) >= 3 else None

    def answered(model):
        return [(call.user, call.seed) for call in server.answered if call.model == model]

    outcome = run(suite, tmp_path)
    assert list(outcome.remaining) == list(outcome.parked) == ["gemini:m"]
    assert outcome.parked["gemini:m"].resume_at > datetime.now(UTC)
    assert len(answered("n")) == 8 * TURNS
    assert not standing(tmp_path).unscored
    assert list(standing(tmp_path).plan.parked) == ["gemini:m"]

    server.fault = lambda call: None
    assert run(suite, tmp_path).remaining == {}
    assert len(answered("m")) == len(set(answered("m"))) == 8 * TURNS
    assert not standing(tmp_path).plan.parked


def test_wait_sleeps_through_a_quota(server, tmp_path, monkeypatch):
    monkeypatch.setattr(policy, "LONGEST_WAIT", 0.1)
    server.script(None, Raw(429, {"error": {"message": "later"}}, {"Retry-After": "1"}))
    outcome = run(Talk(server.settings("openai", "m"), seeds=1), tmp_path, wait=True)
    assert (outcome.recorded, outcome.remaining, outcome.parked) == (4, {}, {})
    assert server.calls[2].at - server.calls[1].at > 0.9


def test_a_server_that_keeps_failing_parks_its_model_and_records_nothing(server, tmp_path):
    server.fault = lambda call: "503"
    outcome = run(Talk(server.settings("openai", "m"), tasks="abcde"), tmp_path)
    assert (outcome.recorded, outcome.remaining) == (0, {"openai:m": 20})
    assert len(server.calls) == policy.TRIES[Transient] * policy.FAILING_TASKS


def test_a_prompt_that_always_fails_blocks_no_other_task(server, tmp_path):
    server.fault = lambda call: "500" if call.user.startswith("a") else None
    for wait in (False, True):
        outcome = run(Talk(server.settings("openai", "m")), tmp_path / str(wait), wait=wait)
        assert (outcome.recorded, outcome.remaining) == (4, {"openai:m": 4})
        assert "tried 7 times" in outcome.parked["openai:m"].reason


def test_a_narrower_command_mixes_no_scorers_and_hides_no_pending_run(server, tmp_path):
    model = server.settings("openai", "m")
    run(Talk(model, seeds=1), tmp_path)
    run(Talk(model, seeds=2), tmp_path, max_calls=0)
    upgraded = Talk(model, seeds=1, tasks=["a"])
    upgraded.plan = replace(upgraded.plan, versions={"scorer": "2"})
    run(upgraded, tmp_path)
    assert {record.task for record in standing(tmp_path).outdated} == {"b"}
    assert len(standing(tmp_path).pending) == 4


def test_replayed_runs_never_count_for_a_model_that_takes_their_label(server, tmp_path):
    replay = Talk(server.settings("openai", "m", label="x"), seeds=1)
    cells = tuple(replace(cell, seed_hashes={0: "patch"}) for cell in replay.plan.cells)
    replay.plan = replace(replay.plan, cells=cells)
    run(replay, tmp_path)
    assert run(Talk(server.settings("openai", "n", label="x"), seeds=1), tmp_path).stale == 4


def test_no_allowance_is_a_matter_of_set_up_even_with_wait(server, tmp_path):
    server.script("zero")
    outcome = run(Talk(server.settings("gemini", "m")), tmp_path, wait=True)
    assert outcome.parked["gemini:m"].misconfigured
    assert len(server.calls) == 1


def test_an_unknown_model_is_found_before_anything_runs(server, tmp_path):
    with pytest.raises(Misconfigured, match="absent"):
        run(Talk(server.settings("ollama", "m"), server.settings("ollama", "absent")), tmp_path)
    assert not server.calls


def test_a_finished_matrix_needs_no_server(server, tmp_path):
    suite = Talk(server.settings("ollama", "m"), seeds=1)
    run(suite, tmp_path)
    server.lookups.clear()
    assert run(suite, tmp_path).recorded == 0
    assert not server.lookups


@pytest.mark.parametrize(("cap", "calls"), [({"max_calls": 5}, 5), ({"max_tokens": 1}, 1)])
def test_a_cap_stops_cleanly_and_wastes_nothing(server, tmp_path, cap, calls):
    suite = Talk(server.settings("openai", "m"))
    assert "cap of" in run(suite, tmp_path, wait=True, **cap).parked["openai:m"].reason
    assert len(server.calls) == calls
    run(suite, tmp_path)
    assert len(server.calls) == 8 * TURNS


def test_requests_per_minute_and_concurrency_are_honoured(server, tmp_path):
    server.delay = 0.25
    model = server.settings("openai", "m", requests_per_minute=600, concurrency=2)
    run(Talk(model, seeds=1), tmp_path)
    assert server.most_at_once <= 2
    server.calls.clear()
    server.delay = 0
    began = datetime.now(UTC)
    run(Talk(model, seeds=1), tmp_path / "again")
    assert datetime.now(UTC) - began >= timedelta(seconds=0.1 * (len(server.calls) - 1))


def test_more_seeds_or_models_run_only_what_is_new_with_seeds_outermost(server, tmp_path):
    first, second = server.settings("openai", "m"), server.settings("openai", "n")
    assert run(Talk(first, seeds=1), tmp_path).recorded == 4
    assert run(Talk(first, seeds=2), tmp_path).recorded == 4
    assert run(Talk(first, second, seeds=2), tmp_path, max_calls=4).remaining.keys() == {"openai:n"}
    assert {call.seed for call in server.calls if call.model == "n"} == {0}


def test_a_new_temperature_makes_all_of_a_models_runs_stale_until_redone(server, tmp_path):
    run(Talk(server.settings("openai", "m"), seeds=1), tmp_path)
    unchanged = server.settings("openai", "m", timeout=5, concurrency=3, context_size=9000)
    assert run(Talk(unchanged, seeds=1), tmp_path).stale == 0
    colder = Talk(server.settings("openai", "m", temperature=0.1), seeds=1, tasks=["a"])
    outcome = run(colder, tmp_path)
    assert (outcome.recorded, outcome.stale, len(standing(tmp_path).stale)) == (0, 2, 4)
    assert run(colder, tmp_path, redo_stale=True).recorded == 2
    assert {record.task for record in standing(tmp_path).scored} == {"a"}
    assert len(server.calls) == 6 * TURNS


def test_a_task_too_large_in_one_condition_is_left_out_in_all(server, tmp_path):
    suite = Talk(server.settings("openai", "m"), seeds=1, sizes={("a", "long"): 5000})
    server.context_size = 4096
    assert run(suite, tmp_path).remaining == {}
    assert {record.task for record in standing(tmp_path).scored} == {"b"}
    assert len(standing(tmp_path).left_out) == 2
    server.context_size = 8192
    assert run(suite, tmp_path).recorded == 2
    assert not standing(tmp_path).left_out


def test_a_prompt_that_the_server_finds_too_large_is_left_out_too(server, tmp_path):
    server.fault = lambda call: "too-large" if call.user.startswith("a long") else None
    for _ in range(2):
        assert run(Talk(server.settings("openai", "m"), seeds=1), tmp_path).remaining == {}
        assert {record.task for record in standing(tmp_path).scored} == {"b"}


@pytest.mark.parametrize(
    ("fault", "status"), [(ScoringError("no engine"), "unscored"), (KeyError("oops"), "error")]
)
def test_a_fault_of_ours_is_no_result_and_costs_no_second_call(server, tmp_path, fault, status):
    model = server.settings("openai", "m")
    assert run(Talk(model, seeds=1, fail=fault), tmp_path).unscored == 4
    assert {record.status for record in standing(tmp_path).unscored} == {status}
    assert run(Talk(model, seeds=1), tmp_path).unscored == 0
    assert len(standing(tmp_path).scored) == 4
    assert len(server.calls) == 4 * TURNS


def test_usage_and_cost_are_recorded_and_the_rest_is_estimated_from_them(server, tmp_path):
    server.answer = lambda *_: Reply("ok", input_tokens=1000, output_tokens=100)
    model = server.settings("openai", "m", prices={"input": 1, "output": 10})
    run(Talk(model, seeds=1), tmp_path)
    usage = standing(tmp_path).scored[0].usage
    assert (usage.calls, usage.input_tokens, usage.output_tokens) == (2, 2000, 200)
    assert usage.cost_usd == pytest.approx(0.004)
    model = model.model_copy(update={"requests_per_day": 3})
    run(Talk(model, seeds=2), tmp_path, max_calls=0)
    (status,) = status_of(standing(tmp_path), standing(tmp_path).pending).models
    assert (status.pending, status.calls_left, status.days_left) == (4, 8, 3)
    assert status.tokens_left == 8 * (10 + 100)


def test_half_a_surrogate_pair_in_a_reply_is_stored(server, tmp_path):
    server.answer = lambda *_: "x\ud83d"
    assert run(Talk(server.settings("openai", "m"), seeds=1), tmp_path).unscored == 0
    assert len(heard(tmp_path)) == 4


@pytest.mark.parametrize(
    ("fault", "tries", "decision"),
    [
        (RateLimited("", 36), 1, policy.Retry),
        (RateLimited("", 3600), 1, policy.Park),
        (RateLimited(""), 10, policy.Park),
        (Transient(""), 6, policy.Retry),
        (QuotaExhausted(""), 1, policy.Park),
        (Misconfigured(""), 1, policy.Park),
    ],
)
def test_the_fault_table(fault, tries, decision):
    assert isinstance(policy.decide(fault, tries), decision)
