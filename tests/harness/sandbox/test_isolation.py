import socket

import pytest

from tests.harness.sandbox.samples import PYTHON, SERVER, TEST_ID, evaluate, run_app

pytestmark = pytest.mark.docker

CHECKS = """
import os, socket
status = dict(line.split(":", 1) for line in open("/proc/self/status"))
# Some kernels put a tunnel device, which is down, into every network.
flags = {{name: open(f"/sys/class/net/{{name}}/flags").read() for _, name in socket.if_nameindex()}}
assert [name for name in flags if int(flags[name], 16) & 1] == ["lo"]
assert socket.socket().connect_ex(("127.0.0.1", {port})) != 0
assert os.getuid() != 0 and os.getgid() != 0
assert int(status["CapEff"], 16) == int(status["CapBnd"], 16) == 0
assert status["NoNewPrivs"].strip() == "1"
assert os.statvfs("/").f_flag & os.ST_RDONLY
assert not os.path.exists("/var/run/docker.sock")
assert not os.path.exists("/opt/sidecar")
assert not os.path.exists({checkout!r})
for process in filter(str.isdigit, os.listdir("/proc")):
    assert b"java" not in open(f"/proc/{{process}}/comm", "rb").read()
    assert b"a-" + b"secret" not in open(f"/proc/{{process}}/environ", "rb").read()
"""


@pytest.fixture
def checks(monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", "a-secret")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        socket.create_connection(listener.getsockname()).close()  # the host does reach it
        yield CHECKS.format(port=listener.getsockname()[1], checkout=__file__)


def test_tests_are_locked_down(docker_sandbox, checks):
    run = run_app(docker_sandbox, checks)
    assert run.passed == (TEST_ID,), run.output


def test_services_are_locked_down(docker_sandbox, checks):
    with docker_sandbox.serve(PYTHON, {**SERVER, "checks.py": checks.encode()}) as target:
        target.reset()
        result = "subprocess.run([sys.executable, 'checks.py'], capture_output=True).stderr"
        assert evaluate(target, result) == "b''"
        assert evaluate(target, "sorted(os.listdir())") == "['checks.py', 'server.py']"
