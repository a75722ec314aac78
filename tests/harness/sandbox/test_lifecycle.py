import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psutil
import pytest

from contract_scoring.target import ScoringError
from harness.sandbox.docker_sandbox import DockerSandbox
from harness.sandbox.engine import connect
from harness.sandbox.local_sandbox import LocalSandbox
from harness.sandbox.ownership import OWNER_LABEL, remove
from harness.sandbox.recipes import environment_recipe
from tests.harness.sandbox.samples import PYTHON, SERVER, containers_of, evaluate, run_app, send

OWNER = """
import json, sys, time
from contextlib import closing
from harness.sandbox.docker_sandbox import DockerSandbox
from harness.sandbox.local_sandbox import LocalSandbox
from tests.harness.sandbox.samples import PYTHON, SERVER, evaluate

kind = {"docker": DockerSandbox, "local": LocalSandbox}[sys.argv[1]]
with closing(kind(1, lambda line: None)) as sandbox, sandbox.serve(PYTHON, SERVER) as target:
    target.reset()
    owner = sandbox.owner.id if sandbox.kind == "docker" else None
    print(json.dumps([owner, *eval(evaluate(target, "os.getpid(), os.getcwd()"))]), flush=True)
    time.sleep(1000)
"""


@contextmanager
def another_run(kind, root):
    command = [sys.executable, "-c", OWNER, kind]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=root) as process:
        try:
            yield process, *json.loads(process.stdout.readline())
        finally:
            process.kill()


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def running(owner_id, program):
    """The owner's container in which `program` runs."""
    with connect() as api:
        for container in containers_of(owner_id):
            if container["State"] == "running" and program in str(api.top(container["Id"])):
                return container["Id"]
    return None


def unstarted_container(owner_id):
    """What a run leaves if it is killed between making a container and starting it."""
    with connect() as api:
        image = environment_recipe(PYTHON).tag
        return api.create_container(image, "true", labels={OWNER_LABEL: owner_id})["Id"]


@pytest.fixture
def own_sandbox(docker_sandbox):
    with closing(DockerSandbox(1, print)) as sandbox:
        yield sandbox


@pytest.mark.docker
def test_closing_from_another_thread_ends_a_step_as_a_fault_and_leaves_nothing(own_sandbox):
    own_sandbox.warm_up()
    with ThreadPoolExecutor() as pool:
        step = pool.submit(run_app, own_sandbox, "import time; time.sleep(1000)")
        eventually(lambda: running(own_sandbox.owner.id, "python /opt/runtime"))
        own_sandbox.close()
        assert containers_of(own_sandbox.owner.id) == []
        assert isinstance(step.exception(), ScoringError)
    with pytest.raises(ScoringError, match="closed"):
        run_app(own_sandbox)


@pytest.mark.docker
def test_a_container_killed_during_its_tests_is_a_fault_not_a_failure(own_sandbox):
    with ThreadPoolExecutor() as pool, connect() as api:
        step = pool.submit(run_app, own_sandbox, "import time; time.sleep(1000)")
        api.kill(eventually(lambda: running(own_sandbox.owner.id, "python /opt/runtime")))
        assert isinstance(step.exception(), ScoringError)


@pytest.mark.docker
@pytest.mark.parametrize("program", ["python server.py", "java"])
def test_a_container_killed_during_scoring_is_a_fault_and_the_next_run_works(own_sandbox, program):
    with pytest.raises(ScoringError), own_sandbox.serve(PYTHON, SERVER) as target:
        target.reset()
        with connect() as api:
            api.kill(running(own_sandbox.owner.id, program))
        send(target, "1")
    with own_sandbox.serve(PYTHON, SERVER) as target:
        target.reset()
        assert evaluate(target, "1") == "1"


@pytest.mark.docker
@pytest.mark.slow
def test_containers_lost_while_idle_are_replaced(own_sandbox):
    for _ in range(2):
        with own_sandbox.serve(PYTHON, SERVER) as target:
            target.reset()
            assert evaluate(target, "1") == "1"
        assert run_app(own_sandbox).passed
        with connect() as api:
            for container in containers_of(own_sandbox.owner.id):
                remove(api, container["Id"])


@pytest.mark.docker
def test_a_start_reaps_the_dead_and_spares_the_living(docker_sandbox, pytestconfig):
    elsewhere = f"on-another-host-{os.getpid()}"
    foreign = unstarted_container(elsewhere)
    try:
        with another_run("docker", pytestconfig.rootpath) as (process, owner, _, _):
            left = unstarted_container(owner)
            DockerSandbox(1, print).close()
            assert left in [container["Id"] for container in containers_of(owner)]
            assert running(owner, "python server.py")
            process.kill()
            process.wait()
        DockerSandbox(1, print).close()
        eventually(lambda: not containers_of(owner))  # another start may have got there first
        assert containers_of(elsewhere)
    finally:
        with connect() as api:
            remove(api, foreign)


@pytest.mark.docker
@pytest.mark.slow
def test_nothing_remains_after_ctrl_c(docker_sandbox, pytestconfig):
    with another_run("docker", pytestconfig.rootpath) as (process, owner, _, _):
        process.send_signal(signal.SIGINT)
        process.wait()
        assert containers_of(owner) == []


@pytest.mark.slow
def test_local_processes_have_their_own_session_and_end_with_a_killed_owner(pytestconfig):
    with another_run("local", pytestconfig.rootpath) as (process, _, pid, folder):
        service = psutil.Process(pid)
        assert os.getsid(pid) != os.getsid(process.pid)
        process.kill()

        def ended():
            try:
                return service.status() == psutil.STATUS_ZOMBIE
            except psutil.NoSuchProcess:
                return True

        eventually(ended)
        assert not os.path.exists(folder)


@pytest.mark.slow
def test_closing_the_local_sandbox_ends_a_step_as_a_fault(tmp_path):
    sandbox, started = LocalSandbox(1, print), tmp_path / "started"
    with ThreadPoolExecutor() as pool:
        code = f"import time; open({str(started)!r}, 'w'); time.sleep(1000)"
        step = pool.submit(run_app, sandbox, code)
        eventually(started.exists)
        sandbox.close()
        assert isinstance(step.exception(), ScoringError)
