import random
import signal
import subprocess
import threading
from collections import Counter

import pytest

from harness.sandbox.engine import connect
from harness.sandbox.ownership import OWNER_LABEL
from scaffold.reply import render_reply
from tests.cli import driftbench, key, records, start, verdicts, wait_until
from tests.model_server import PROTOCOLS

MANY = ["--models", "openai:test-model", "--seeds", 20, "--no-cache"]


@pytest.fixture
def containers(tmp_path, monkeypatch):
    """Lists the containers of this test's commands alone: other tests may run beside it."""
    monkeypatch.setenv("DRIFTBENCH_CACHE", str(tmp_path / "cache"))
    owners, over = set(), threading.Event()

    def watch():
        while not over.wait(0.02):
            owners.update(path.name for path in tmp_path.glob("cache/owners/*/*"))

    def listed():
        assert owners
        everything = connect().containers(all=True)
        return [found for found in everything if found["Labels"].get(OWNER_LABEL) in owners]

    threading.Thread(target=watch).start()
    yield listed
    over.set()


@pytest.mark.docker
def test_ctrl_c_once_finishes_cleanly_and_a_second_runner_is_refused(run, out, server, containers):
    process = start(*run, *MANY, env=server.env, start_new_session=True)
    wait_until(lambda: records(out))
    assert containers()
    assert "another DriftBench" in driftbench(*run, *MANY, env=server.env, expect=2).stderr
    process.send_signal(signal.SIGINT)
    _, said = process.communicate()
    assert process.returncode == 130
    assert "the same command resumes" in said
    assert {record["status"] for record in records(out)} == {"scored"}
    assert len(records(out)) == len(server.answered) < 60
    assert not containers()


@pytest.mark.docker
def test_ctrl_c_twice_stops_without_waiting_for_the_model(run, out, server, containers):
    server.script(None, "hang")
    process = start(*run, *MANY, env=server.env)
    wait_until(lambda: len(server.calls) == 2 and containers())
    process.send_signal(signal.SIGINT)
    while "Ctrl-C again" not in process.stderr.readline():
        assert process.poll() is None
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert all(record["status"] == "scored" for record in records(out))
    assert not containers()


@pytest.mark.slow
@pytest.mark.docker
def test_after_a_kill_every_run_is_recorded_once_and_no_container_remains(run, out, containers):
    command = [*run, "--models", "control:drifter", "--seeds", 2, "--no-cache"]
    killed = start(*command)
    wait_until(lambda: records(out))
    killed.kill()
    killed.communicate()
    assert len(records(out)) < 6
    resumed = start(*command)
    resumed.communicate()
    assert resumed.returncode == 0
    assert list(Counter(map(key, records(out))).values()) == [1] * 6
    assert not containers()


@pytest.mark.slow
@pytest.mark.docker
@pytest.mark.timeout(1500)
def test_faults_on_a_third_of_calls_and_twenty_kills_change_no_result(
    run, out, server, task, tmp_path, containers
):
    patches = [task.reference, task.drift[0], task.launder[0]]

    def answer(system, user, seed, model):
        """Odd seeds need a repair. The comment makes each seed's files, and so its steps, new."""
        seed = 1 if seed is None else seed  # Anthropic's API takes none
        changes = dict(patches[seed % 3].changes)
        broken = seed % 2 and "ZeroDivisionError" not in user
        changes["app/main.py"] += b"1 / 0\n" if broken else f"# {tmp_path.name} {seed}\n".encode()
        return render_reply(changes)

    config = tmp_path / "faults.yaml"
    config.write_text(
        "models:\n" + "".join(f"- {{model: '{p}:test-model', timeout: 2}}\n" for p in PROTOCOLS)
    )
    command = [*run, "--config", config, "--seeds", 6, "--jobs", 2]
    server.answer = answer
    driftbench(*command, "--out", tmp_path / "calm", env=server.env)
    calls_needed = len(server.calls)
    server.calls.clear()

    chance = random.Random(4)
    kinds = ["minute", "bare-429", "daily", "500", "503", "error-in-200", "reset", "cut", "hang"]
    server.fault = lambda call: chance.choice(kinds) if chance.random() < 1 / 3 else None
    moments, processes, saved = random.Random(20), [], {}

    def note_saved_replies():
        """A repeated call would be saved over the first, which changes the file's inode."""
        for path in (out / "replies").glob("[!.]*"):
            stat = path.stat()
            assert saved.setdefault(path, (stat.st_ino, stat.st_mtime_ns)) == (
                stat.st_ino,
                stat.st_mtime_ns,
            )

    kills = 0
    while kills < 20:
        # With no cache, there are always steps under way for a kill to meet.
        process = start(*command, "--no-cache", env=server.env)
        processes.append(process)
        try:
            process.communicate(timeout=moments.uniform(0.5, 7))
        except subprocess.TimeoutExpired:
            process.kill()
            process.communicate()
            kills += 1
        assert process.returncode in (-signal.SIGKILL, 75), "the matrix ended before 20 kills"
        note_saved_replies()
    while processes[-1].returncode != 0:
        processes.append(start(*command, env=server.env))
        processes[-1].communicate()
        assert processes[-1].returncode in (0, 75)
        note_saved_replies()

    assert verdicts(out) == verdicts(tmp_path / "calm")
    assert list(Counter(map(key, records(out))).values()) == [1] * 18 * len(PROTOCOLS)
    assert len(saved) == calls_needed
    # A kill can lose only the one reply per model that was on its way.
    assert len(server.answered) <= calls_needed + kills * len(PROTOCOLS)
    assert {call.fault for call in server.calls} == {None, *kinds}
    assert not containers()
