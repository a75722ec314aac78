import json
import os
import socket
import subprocess
import zipfile
from datetime import date

import psutil
import pytest

from contract_scoring.exchange import Request, Response, header
from contract_scoring.jvm import JavaProcess
from contract_scoring.sidecar import (
    SPECMATIC_VERSION,
    Sidecar,
    licence_end,
    specmatic_jar,
    start_local_sidecar,
)
from contract_scoring.target import ScoringError, SpecmaticJob
from harness.locations import cache_dir, shipped
from tests.contract_scoring.raw_server import raw_server, says

DRIVER = shipped("docker") / "sidecar" / "Driver.java"
NO_CONTENT = b"HTTP/1.1 204 No Content\r\n\r\n"
NUMBER = {"type": "object", "required": ["n"], "properties": {"n": {"type": "integer"}}}
POST = {
    "requestBody": {"required": True, "content": {"application/json": {"schema": NUMBER}}},
    "responses": {"204": {"description": ""}, "400": {"description": ""}},
}
CONTRACT = {
    "openapi": "3.0.3",
    "info": {"title": "", "version": "1"},
    "paths": {"/n": {"post": POST}},
}
FILES = {"api.json": json.dumps(CONTRACT).encode()}
JOB = SpecmaticJob(FILES, "api.json")


@pytest.fixture
def process():
    process = JavaProcess(DRIVER, cache_dir())
    yield process
    process.close()


class Scripted:
    """A channel whose JVM says these lines, whatever it is asked."""

    def __init__(self, *lines):
        self.lines = list(lines)

    def write(self, data):
        pass

    def readline(self, timeout):
        if not self.lines:
            raise TimeoutError
        return self.lines.pop(0)


def test_the_jar_is_the_pinned_version_with_its_licence():
    with zipfile.ZipFile(specmatic_jar()) as jar:
        assert f"version: {SPECMATIC_VERSION}" in jar.read("META-INF/MANIFEST.MF").decode()
    assert licence_end() == date(2027, 12, 14)


def test_forward_may_send_through_the_same_sidecar(sidecar):
    with raw_server(says(NO_CONTENT)) as (port, seen):
        run = sidecar.specmatic(JOB, lambda r: sidecar.send(port, r, seconds=30, max_bytes=10))
    assert run.exit_code == 0
    assert b'tests="1"' in run.junit
    assert seen[-1].startswith(b"POST /n HTTP/1.1")
    assert isinstance(json.loads(seen[-1].split(b"\r\n\r\n")[1])["n"], int)


def test_nothing_of_one_job_reaches_the_next(sidecar):
    def expected_statuses(job):
        seen = []
        run = sidecar.specmatic(job, lambda request: seen.append(request) or Response(204))
        return {header(r.headers, "Specmatic-Response-Code") for r in seen} - {None}, run

    generative = SpecmaticJob(
        FILES, "api.json", properties=(("SPECMATIC_GENERATIVE_TESTS", "true"),)
    )
    assert expected_statuses(generative)[0] == {"204", "400"}
    assert expected_statuses(JOB)[0] == {"204"}
    statuses, run = expected_statuses(SpecmaticJob({"api.json": b"{"}, "api.json"))
    assert (statuses, run.exit_code) == (set(), 1)
    assert b"POST /n" not in (run.junit or b"")


def test_an_unanswered_request_fails_its_test_and_not_the_sidecar(sidecar):
    run = sidecar.specmatic(JOB, lambda _: Response(None, failure="died"))
    assert (run.exit_code, sidecar.healthy) == (1, True)


def test_readiness_waits_for_an_answer_below_500(sidecar):
    answers = [b"", b"HTTP/1.1 503 Starting\r\n\r\n", NO_CONTENT]
    with raw_server(lambda connection, _: connection.sendall(answers.pop(0))) as (port, seen):
        assert sidecar.wait_ready(port, None, 30)
        assert sidecar.wait_ready(port, "/health", 30)
    assert [request[:12] for request in seen] == [b"GET /health "] * 3


@pytest.mark.parametrize("path", [None, "/health"])
def test_a_closed_port_is_never_ready(sidecar, path):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        assert not sidecar.wait_ready(reserved.getsockname()[1], path, 0.1)


def test_the_proxy_is_on_loopback_and_answers_only_to_the_job(process):
    sidecar, targets = Sidecar(process), []

    def forward(request):
        targets.append(request.target)
        listening = psutil.Process(process.pid).net_connections()
        [address] = [c.laddr for c in listening if c.status == psutil.CONN_LISTEN]
        assert address.ip.endswith("127.0.0.1")
        stranger = sidecar.send(address.port, Request("GET", "/stranger"), seconds=30, max_bytes=9)
        assert (stranger.status, stranger.timed_out) == (None, False)
        return Response(204)

    assert sidecar.specmatic(JOB, forward).exit_code == 0
    assert "/stranger" not in targets
    left = set(os.listdir(psutil.Process(process.pid).cwd()))
    assert not {name for name in left if name.startswith(("specmatic", "build"))}


def test_the_driver_exits_when_its_input_closes_during_a_command(process):
    with socket.create_server(("127.0.0.1", 0)) as deaf:
        command = {"op": "ready", "port": deaf.getsockname()[1], "path": "/", "seconds": 500}
        process.write(json.dumps(command).encode() + b"\n")
        with deaf.accept()[0]:
            process._process.stdin.close()
            assert process._process.wait(60) == 0


def test_a_killed_jvm_is_a_fault_for_good(process):
    sidecar = Sidecar(process)
    psutil.Process(process.pid).kill()
    with pytest.raises(ScoringError, match="stopped"):
        sidecar.specmatic(JOB, lambda _: Response(204))
    assert not sidecar.healthy
    with pytest.raises(ScoringError, match="failed earlier"):
        sidecar.warm_up()


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "stopped answering"),
        ([b"java.lang.OutOfMemoryError\n", b""], "OutOfMemoryError"),
        ([b'@driftbench {"run": {"exit'], "unreadable"),
        ([b'@driftbench {"ready": true}\n'], "another question"),
        ([b'@driftbench {"error": "No space left"}\n'], "No space left"),
    ],
)
def test_a_misbehaving_jvm_is_a_fault(lines, cause):
    sidecar = Sidecar(Scripted(*lines))
    with pytest.raises(ScoringError, match=cause):
        sidecar.specmatic(JOB, lambda _: Response(204))
    assert not sidecar.healthy


def test_an_error_in_forward_comes_through_and_retires_the_sidecar():
    sidecar = Sidecar(Scripted(b'@driftbench {"forward": {"method": "GET", "target": "/"}}\n'))
    with pytest.raises(ZeroDivisionError):
        sidecar.specmatic(JOB, lambda _: 1 / 0)
    assert not sidecar.healthy


def test_missing_java_names_the_remedy(monkeypatch, tmp_path):
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ScoringError, match="install a JDK"):
        start_local_sidecar(DRIVER, tmp_path)


def test_the_driver_will_not_start_with_telemetry_on(process):
    jvm = psutil.Process(process.pid)
    process.write(b'{"op": "ready", "port": 0, "path": null, "seconds": 0}\n')
    process.readline(60)
    done = subprocess.run(
        jvm.cmdline(),
        env={"SPECMATIC_DISABLE_TELEMETRY": "false"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    assert (done.returncode, b"must be unset or true" in done.stderr) == (1, True)


@pytest.mark.slow
def test_memory_and_threads_stay_flat_over_many_jobs(process):
    sidecar, jvm = Sidecar(process), psutil.Process(process.pid)
    sidecar.warm_up()

    def after(jobs):
        for _ in range(jobs):
            assert sidecar.specmatic(JOB, lambda _: Response(204)).exit_code == 0
        return jvm.memory_info().rss / 2**20, jvm.num_threads(), jvm.num_fds()

    growth = [late - early for early, late in zip(after(100), after(200), strict=True)]
    assert max(growth) < 50
