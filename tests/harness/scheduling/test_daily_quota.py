from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from harness.scheduling.daily_quota import DailyQuota
from providers.faults import QuotaExhausted
from providers.protocol import ModelSettings
from tests.harness.scheduling.talk import TURNS, Talk, heard, run


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DRIFTBENCH_CACHE", str(tmp_path / "cache"))


def test_the_count_holds_across_restarts_folders_and_labels(server, tmp_path):
    def talk(per_day, name="m", **more):
        return Talk(server.settings("openai", name, requests_per_day=per_day, **more), seeds=1)

    (park,) = run(talk(3), tmp_path / "a").parked.values()
    assert "requests_per_day" in park.reason and park.resume_at > datetime.now(UTC)
    run(talk(3), tmp_path / "a")
    run(talk(3, label="again"), tmp_path / "b")
    assert len(server.calls) == 3
    run(talk(4 * TURNS), tmp_path / "a")
    assert (len(heard(tmp_path / "a")), len(server.calls)) == (4, 4 * TURNS)
    assert not run(talk(4 * TURNS, "n"), tmp_path / "c").parked


def test_a_request_that_failed_counts_too(server, tmp_path):
    server.script("500", "503")
    run(Talk(server.settings("openai", "m", requests_per_day=3)), tmp_path / "a")
    assert len(server.calls) == 3


@pytest.mark.parametrize(("model", "hour"), [("openai:m", 0), ("gemini:m", 8)])
def test_the_day_ends_at_the_providers_midnight(model, hour):
    quota = DailyQuota.of(ModelSettings(model=model, requests_per_day=1))
    quota.take(datetime(2026, 1, 5, 12, tzinfo=UTC))
    with pytest.raises(QuotaExhausted) as caught:
        quota.take(datetime(2026, 1, 5, 23, tzinfo=UTC))
    assert caught.value.resume_at == datetime(2026, 1, 6, hour, tzinfo=UTC)
    quota.take(caught.value.resume_at)


def test_callers_at_once_never_pass_the_limit():
    def take(_):
        DailyQuota.of(ModelSettings(model="a:b", requests_per_day=5)).take(datetime.now(UTC))

    with ThreadPoolExecutor(4) as pool:
        tries = [pool.submit(take, n) for n in range(12)]
    assert sum(one.exception() is None for one in tries) == 5
