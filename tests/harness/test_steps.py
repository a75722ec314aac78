"""The rules around a step, with a step that reports what it is told to."""

import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import ClassVar

import pytest
from msgspec import Struct

from contract_scoring.reference import Reference
from contract_scoring.verdict import Score
from harness.errors import InputError
from harness.sandbox.protocol import Environment
from harness.sandbox.protocol import TestRun as Run
from harness.steps.cache import ResultCache, size_limit
from harness.steps.executor import Slots
from harness.steps.runner import StepRunner

PASS = Score(contract="pass")
TIMED_OUT = Score(contract="fail", hit_limit=True)


class Step(Struct, frozen=True):
    phase: ClassVar = "contract"
    result_type: ClassVar = Score
    content: str = ""
    environment: Environment = Environment(runtime="python", start="true")


class Scripted:
    kind, jobs = "docker", 2

    def __init__(self, *results):
        self.results, self.alone = list(results), []

    def execute(self, step, *, alone=False):
        self.alone.append(alone)
        time.sleep(0.01)
        return self.results.pop(0)


def test_identical_content_is_performed_once_even_at_the_same_time(tmp_path):
    executor = Scripted(PASS, PASS)
    steps = StepRunner(executor, ResultCache(tmp_path))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(steps.run, [Step("a"), Step("a"), Step("a"), Step("b")])) == [PASS] * 4
    assert StepRunner(executor, ResultCache(tmp_path)).run(Step("a")) == PASS
    assert len(executor.alone) == 2


def test_without_a_cache_only_a_tasks_own_steps_are_remembered():
    executor = Scripted(PASS, PASS, PASS)
    steps = StepRunner(executor, None)
    for perform in (steps.run, steps.run, steps.once, steps.once):
        perform(Step())
    assert len(executor.alone) == 3


def test_a_trusted_version_that_hits_a_limit_is_tried_again_alone(tmp_path):
    executor = Scripted(TIMED_OUT, PASS)
    assert StepRunner(executor, ResultCache(tmp_path)).once(Step()) == PASS
    assert executor.alone == [False, True]


@pytest.mark.parametrize(
    "results",
    [
        [TIMED_OUT, TIMED_OUT],
        [Score(contract="unscored")],
        [Reference({}, (), (), {}, down="crashed")],
    ],
)
def test_a_time_out_or_an_unscored_result_is_never_kept(tmp_path, results):
    steps = StepRunner(Scripted(*results, PASS), ResultCache(tmp_path))
    assert [steps.once(Step()), steps.once(Step())] == [results[0], PASS]


def test_a_damaged_or_unwritable_cache_changes_no_result(tmp_path):
    steps = StepRunner(Scripted(PASS, PASS, PASS), ResultCache(tmp_path))
    steps.run(Step())
    (entry,) = tmp_path.glob("*/*")
    entry.write_bytes(b"damaged")
    assert steps.run(Step()) == PASS
    assert StepRunner(steps.executor, ResultCache(entry)).run(Step()) == PASS


def test_a_step_run_alone_shares_the_machine_with_none():
    slots, running, company = Slots(3), set(), {True: [], False: []}

    def work(number):
        with slots.hold(alone=number % 4 == 0):
            running.add(threading.get_ident())
            time.sleep(0.005)
            company[number % 4 == 0].append(len(running))
            running.remove(threading.get_ident())

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(40)))
    assert company[True] == [1] * 10
    assert 1 < max(company[False]) <= 3


def test_a_full_cache_drops_what_has_gone_unused_the_longest(tmp_path):
    limit, result = 100_000, Run(output=random.Random(0).randbytes(5000).hex())
    keys = [f"{number:064x}" for number in range(60)]
    cache = ResultCache(tmp_path, limit)
    for number, key in enumerate(keys):
        cache.put(key, result)
        os.utime(tmp_path / key[:2] / key[2:], (number, number))
        assert cache.get(keys[0], Run) == result
        assert sum(path.stat().st_size for path in tmp_path.glob("*/*")) <= limit
    assert [cache.get(key, Run) for key in (keys[1], keys[-1])] == [None, result]


def test_a_cache_left_too_large_shrinks_at_the_first_write(tmp_path):
    for number in range(50):
        ResultCache(tmp_path).put(f"{number:064x}", PASS)
    ResultCache(tmp_path, 0).put("f" * 64, PASS)
    assert list(tmp_path.glob("*/*")) == []


def test_a_full_cache_spares_result_folders_beside_its_entries(tmp_path):
    theirs = [tmp_path / "full/journal.jsonl", tmp_path / "01/journal.jsonl"]
    for path in theirs:
        path.parent.mkdir()
        path.write_text("{}")
    ResultCache(tmp_path, 0).put("f" * 64, PASS)
    assert set(tmp_path.glob("*/*")) == set(theirs)


def test_a_result_too_large_for_the_cache_does_not_push_out_the_rest(tmp_path):
    cache = ResultCache(tmp_path, 100_000)
    cache.put("a" * 64, small := Run(output="ok"))
    cache.put("b" * 64, Run(output=random.Random(0).randbytes(200_000).hex()))
    assert [cache.get(key * 64, Run) for key in "ab"] == [small, None]


@pytest.mark.parametrize("given", ["1GB", "-1", "0.5", "9" * 5000])
def test_a_size_limit_that_is_no_number_is_refused(monkeypatch, given):
    monkeypatch.setenv("DRIFTBENCH_CACHE_MB", given)
    with pytest.raises(InputError, match="whole number of megabytes"):
        size_limit()
