"""The steps of one run in one container: what they share, and what they must not."""

import pytest
from msgspec.structs import replace

from contract_scoring.exchange import Request
from contract_scoring.target import ServiceDown
from tests.harness.sandbox.samples import PYTHON, SERVER, TEST_ID, encoded, evaluate, run_app
from tests.harness.sandbox.test_other_runtimes import GO, GO_FILES, JAVA, JAVA_FILES

pytestmark = pytest.mark.docker

CONTAINER = "os.stat('/proc/1').st_mtime_ns, os.stat('/workspace').st_dev"
LITTER = """
    import os, socket, subprocess
    for folder in ("/workspace", "/tmp", "/dev/shm", "/tmp/.cache"):
        os.makedirs(folder, exist_ok=True)
        open(folder + "/.left", "w")
    subprocess.Popen(["setsid", "sleep", "1000"])
"""
LEFT = (
    "subprocess.getoutput('find /workspace /tmp /dev/shm -name .left; "
    "grep -lx sleep /proc/*/comm; tail -n +2 /proc/sysvipc/shm')"
)
FLASK = replace(PYTHON, start="flask --app app run --port $PORT")
APP = encoded(
    {
        "app.py": """
            import os, sys
            from flask import Flask, request
            app = Flask(__name__)
            app.post("/")(lambda: str(eval(request.data)))
            """
    }
)
IS_FORKED = "b'fork_server' in open('/proc/self/cmdline', 'rb').read()"


def test_a_restart_keeps_its_container_and_nothing_else(docker_sandbox):
    with docker_sandbox.serve(PYTHON, {**SERVER, **encoded({"litter.py": LITTER})}) as target:
        target.reset()
        first = evaluate(target, CONTAINER)
        evaluate(target, "__import__('litter')")
        assert evaluate(target, LEFT).count("\n") == 4
        target.reset()
        assert (evaluate(target, CONTAINER), evaluate(target, LEFT)) == (first, "")


@pytest.mark.parametrize(
    "stubborn",
    [
        "os.makedirs('a/b'); open('a/b/.left', 'w'); os.chmod('a/b', 0)",
        "subprocess.run(['ipcmk', '--shmem', '64'], check=True)",
        "",
    ],
    ids=["a locked folder", "shared memory", "plain litter"],
)
def test_the_service_meets_nothing_that_the_tests_left(docker_sandbox, stubborn):
    with docker_sandbox.one_workspace(PYTHON) as shared:
        assert run_app(shared, f"{LITTER}    {stubborn}").passed == (TEST_ID,)
        with shared.serve(PYTHON, SERVER) as target:
            target.reset()
            assert evaluate(target, LEFT) == ""
            assert evaluate(target, "os.listdir()") == "['server.py']"


def test_the_service_is_gone_before_the_next_tests_arrive(docker_sandbox):
    refused = "import socket; assert socket.socket().connect_ex(('127.0.0.1', 8000))"
    with docker_sandbox.one_workspace(PYTHON) as shared:
        with shared.serve(PYTHON, SERVER) as target:
            target.reset()
        assert run_app(shared, refused).passed == (TEST_ID,)


def test_no_run_gets_the_container_of_another(docker_sandbox):
    kept = "/tmp/.cache/fork-server/kept"
    with docker_sandbox.one_workspace(PYTHON) as shared:
        assert run_app(shared, f"open('{kept}', 'w')").passed
        assert run_app(shared, f"open('{kept}')").passed
    with docker_sandbox.one_workspace(PYTHON) as shared:
        assert not run_app(shared, f"open('{kept}')").passed


def test_a_port_that_one_run_closed_is_free_for_the_next(docker_sandbox):
    code = """
        import socket
        server = socket.socket()
        server.bind(("127.0.0.1", 9000))
        server.listen()
        client = socket.create_connection(("127.0.0.1", 9000))
        server.accept()[0].close()
        client.close()
    """
    for _ in range(2):
        with docker_sandbox.one_workspace(PYTHON) as shared:
            assert run_app(shared, code).passed == (TEST_ID,)


def test_a_kill_for_memory_is_not_charged_to_a_later_step(docker_sandbox):
    small = replace(PYTHON, limits=replace(PYTHON.limits, memory_mb=512))
    with docker_sandbox.one_workspace(small) as shared:
        assert run_app(shared, "b'x' * (900 << 20)", small).hit_limit
        assert run_app(shared, "", small).passed == (TEST_ID,)


def test_a_forked_service_has_nothing_of_the_tests_or_of_its_last_start(docker_sandbox):
    environment = replace(FLASK, env=(("MODE", "a b"),))
    meddle = "import flask; flask.meddled = True"
    with docker_sandbox.one_workspace(environment) as shared:
        assert run_app(shared, meddle, environment, more={"b.py": "import flask"}).passed
        with shared.serve(environment, APP) as target:
            for _ in range(2):
                target.reset()
                assert evaluate(target, f"{IS_FORKED}, os.environ['MODE']") == "(True, 'a b')"
                seen = "'pytest' in sys.modules, hasattr(sys.modules['flask'], 'meddled')"
                assert evaluate(target, seen) == "(False, False)"
                evaluate(target, f"exec({meddle!r})")


@pytest.mark.parametrize(
    ("change", "files"),
    [
        ({}, {"secrets.py": b"from random import SystemRandom\ntoken_urlsafe = str"}),
        ({}, {"python_multipart.py": b"", "b.py": b"import fastapi"}),
        ({"env": (("PYTHONPATH", "src"),)}, {}),
        ({"start": f"true && {FLASK.start}"}, {}),
    ],
    ids=["a library's name", "an optional library", "a variable that Python reads", "a script"],
)
def test_a_service_that_could_tell_is_not_forked(docker_sandbox, change, files):
    with docker_sandbox.serve(replace(FLASK, **change), APP | files) as target:
        for _ in range(2):
            target.reset()
            assert evaluate(target, IS_FORKED) == "False"


def test_a_forked_service_that_crashes_gives_its_status_and_output(docker_sandbox):
    crashing = {"app.py": b"import flask, os\nprint('Farewell')\nos._exit(7)"}
    with docker_sandbox.serve(FLASK, crashing) as target:
        for _ in range(2):
            with pytest.raises(ServiceDown, match=r"(?s)status 7.*Farewell"):
                target.reset()


@pytest.mark.slow
@pytest.mark.parametrize(("environment", "files"), [(GO, GO_FILES), (JAVA, JAVA_FILES)])
def test_a_restart_does_not_compile_again(docker_sandbox, environment, files):
    compiled = r"find ~/.cache \( -name '*-d' -o -name '*.class' \) -printf '%i\n'"
    with docker_sandbox.serve(environment, encoded(files)) as target:
        target.reset()
        first = set(target.run(compiled).split())
        target.reset()
        assert first and first <= set(target.run(compiled).split())
        assert target.send(Request("GET", "/a/7")).body == b"7"
