import pytest
from msgspec.structs import replace

from contract_scoring.target import ScoringError, ServiceDown, SpecmaticJob
from tests.harness.sandbox.samples import PYTHON, SERVER, evaluate, limited, send

CONTRACT = b"""
openapi: 3.0.3
info: {title: Sample, version: "1"}
paths:
  /0: {get: {responses: {"200": {description: Fine}}}}
"""


def test_reset_leaves_no_file_or_process(sandbox):
    paths = "('left', os.environ['HOME'] + '/left')"
    held = "globals().setdefault('held', socket.create_server(('127.0.0.1', 0)))"
    with sandbox.serve(PYTHON, SERVER) as target:
        target.reset()
        evaluate(target, f"[open(path, 'w') for path in {paths}]")
        port = evaluate(target, held + ".getsockname()[1]")
        evaluate(target, f"subprocess.Popen(['sleep', '1000'], pass_fds=[{held}.fileno()])")
        connects = f"socket.socket().connect_ex(('127.0.0.1', {port})) == 0"
        assert evaluate(target, connects) == "True"
        target.reset()
        assert evaluate(target, f"any(map(os.path.exists, {paths}))") == "False"
        assert evaluate(target, connects) == "False"


def test_a_service_sees_its_own_variables_and_none_of_the_hosts(sandbox, monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", "a-secret")
    with sandbox.serve(replace(PYTHON, env=(("MODE", "a b'c"),)), SERVER) as target:
        target.reset()
        assert evaluate(target, "os.environ['MODE']") == "a b'c"
        assert "a-secret" not in evaluate(target, "dict(os.environ)")


def test_a_crash_at_start_is_noticed_without_waiting(sandbox):
    patient = limited(start_seconds=10_000)
    with sandbox.serve(patient, {"server.py": b"import missing"}) as target:
        with pytest.raises(ServiceDown, match=r"(?s)status 1.*No module named 'missing'") as down:
            target.reset()
        assert not down.value.hit_limit


def test_a_service_that_never_listens_hits_a_limit(sandbox):
    with sandbox.serve(replace(limited(start_seconds=0.5), start="sleep 1000"), {}) as target:
        with pytest.raises(ServiceDown, match="not ready") as down:
            target.reset()
        assert down.value.hit_limit


@pytest.mark.slow
def test_a_slow_readiness_path_is_waited_for(sandbox):
    with sandbox.serve(replace(PYTHON, ready="/1.5"), SERVER) as target:
        target.reset()
        assert evaluate(target, "1 + 1") == "2"


def test_endless_and_missing_responses_are_results(sandbox):
    with sandbox.serve(PYTHON, SERVER) as target:
        target.reset()
        assert send(target, "endless(self.wfile)").status is None
        assert evaluate(target, "1 + 1") == "2"
        died = send(target, "os._exit(3)")
        assert (died.status, died.timed_out) == (None, False)


def test_a_service_that_hangs_times_out(sandbox):
    with sandbox.serve(limited(request_seconds=0.3), SERVER) as target:
        target.reset()
        assert send(target, "time.sleep(1000)").timed_out


@pytest.mark.docker
def test_a_service_killed_for_memory_hits_a_limit(docker_sandbox):
    with docker_sandbox.serve(limited(memory_mb=64), SERVER) as target:
        target.reset()
        response = send(target, "len(b'x' * (200 << 20))")
        assert (response.status, response.timed_out) == (None, True)
        assert "memory" in response.failure


@pytest.mark.slow
def test_specmatic_runs_beside_the_service(sandbox):
    job = SpecmaticJob({"openapi.yaml": CONTRACT}, "openapi.yaml")
    with sandbox.serve(PYTHON, SERVER) as target:
        target.reset()
        run = target.specmatic(job, target.send)
    assert run.exit_code == 0, run.log
    assert b"<testcase" in run.junit


@pytest.mark.docker
def test_a_sidecar_is_reused_never_shared_and_replaced_after_a_fault(docker_sandbox):
    def network(target):
        target.reset()
        return evaluate(target, "socket.gethostname()")  # a network's members share its name

    with docker_sandbox.serve(PYTHON, SERVER) as target:
        first = network(target)
    with pytest.raises(ScoringError), docker_sandbox.serve(PYTHON, SERVER) as target:
        assert network(target) == first
        with docker_sandbox.serve(PYTHON, SERVER) as beside:
            assert network(beside) != first
        raise ScoringError
    with docker_sandbox.serve(PYTHON, SERVER) as target:
        assert network(target) != first
