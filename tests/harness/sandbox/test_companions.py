import json
from contextlib import suppress

import msgspec
import pytest
from docker.errors import NotFound
from msgspec.structs import replace

from contract_scoring.target import ScoringError
from harness.errors import InputError
from harness.sandbox.agent_step import run_agent
from harness.sandbox.companions import load_companion
from harness.sandbox.containers import ContainerSpec
from harness.sandbox.engine import connect
from harness.sandbox.protocol import Limits
from harness.sandbox.recipes import environment_recipe
from harness.sandbox.runtimes import describe
from harness.service_settings import ServiceSettings
from harness.settings_file import parse_settings
from tests.harness.sandbox.samples import PYTHON, SERVER, TEST_ID, evaluate, run_app

# It counts its clients, and ends when one says so.
COUNTER = """
import os, socket
server, count = socket.create_server(("127.0.0.1", 7000)), int(os.environ["FIRST"])
open("/var/lib/file", "x")
while (client := server.accept()[0]).recv(1) != b"!":
    client.send(b"%d" % count)
    count += 1
server.close()
client.close()
"""
ASK = (
    "(s := socket.create_connection(os.environ['COUNTER'].split(':')))"
    ".send(b'{}') and s.recv(9).decode()"
)
# Just enough of PostgreSQL's protocol to need no driver.
QUERY = """
import os, socket, struct
def query(sql):
    link = socket.create_connection((os.environ["PGHOST"], os.environ["PGPORT"]))
    hello = "\\0\\3\\0\\0user\\0{PGUSER}\\0database\\0{PGDATABASE}\\0\\0".format_map(os.environ)
    for kind, body in ((b"", hello.encode()), (b"Q", sql.encode() + b"\\0"), (b"X", b"")):
        link.sendall(kind + struct.pack(">I", len(body) + 4) + body)
    return link.makefile("rb").read()
"""


def environment_with(companions):
    text = f"runtime: python\nstart: python server.py\ncompanions: {companions}"
    return parse_settings(text.encode(), "service.yaml", ServiceSettings).environment(bytes)


def counter(code=COUNTER):
    entry = {
        "image": environment_recipe(PYTHON).tag,
        "port": 7000,
        "variable": "COUNTER",
        "command": 'exec python -c "$CODE"',
        "env": {"CODE": code, "FIRST": "1"},
        "writable": "/var/lib",
    }
    return environment_with(json.dumps([entry]))


def test_an_environment_without_companions_is_encoded_as_in_the_first_release():
    encoded = msgspec.json.decode(msgspec.json.encode(environment_with("[]")))
    assert list(encoded) == ["runtime", "start", "ready", "env", "install", "dockerfile", "limits"]


def test_the_prompt_tells_of_each_companion():
    said = describe(environment_with("[postgresql, {image: a, port: 1, variable: A_URL}]"))
    assert said.startswith(describe(PYTHON))
    assert "$DATABASE_URL" in said
    assert "$A_URL" in said


@pytest.mark.parametrize(
    ("companions", "message"),
    [
        ("postgres", 'did you mean "postgresql"'),
        ("[redis, redis]", "both use port 6379"),
        ("[{image: a, port: 8000, variable: A}]", "the service both use port 8000"),
        ("[redis, {image: a, port: 1, variable: REDIS_URL}]", r"both use \$REDIS_URL"),
        ("[{image: a, port: 1}]", '"companions.variable" is missing'),
        ("[{image: a, prot: 1, variable: A}]", 'did you mean "port"'),
    ],
)
def test_a_bad_companion_is_refused_with_its_line(companions, message):
    with pytest.raises(InputError, match=f"service.yaml:3: .*{message}"):
        environment_with(companions)


def test_the_local_sandbox_refuses_companions_by_name(local_sandbox):
    with pytest.raises(InputError, match=r"companions \(redis\).*--sandbox docker"):
        run_app(local_sandbox, environment=environment_with("redis"))


@pytest.mark.docker
@pytest.mark.slow
def test_each_run_of_tests_gets_empty_shipped_servers(docker_sandbox):
    code = f"""{QUERY}
assert b"CREATE TABLE" in query("CREATE TABLE once (a int)")
assert b"COPY 1" not in query("COPY (SELECT 1) TO PROGRAM 'cat'")
redis = socket.create_connection(("127.0.0.1", 6379))
redis.send(b"INCR runs\\r\\n")
assert redis.recv(9) == b":1\\r\\n" and "6379" in os.environ["REDIS_URL"]
"""
    environment = replace(PYTHON, companions=tuple(map(load_companion, ("postgresql", "redis"))))
    for _ in range(2):
        run = run_app(docker_sandbox, code, environment)
        assert run.passed == (TEST_ID,), run.output


@pytest.mark.docker
@pytest.mark.slow
def test_each_start_gets_a_fresh_companion_and_losing_it_is_a_fault(docker_sandbox):
    def use_and_lose():
        with docker_sandbox.serve(counter(), SERVER) as target:
            for _ in range(2):
                target.reset()
                assert [evaluate(target, ASK.format("?")) for _ in range(2)] == ["1", "2"]
            evaluate(target, ASK.format("!"))

    with pytest.raises(ScoringError, match=r"companion .* stopped while it was in use"):
        use_and_lose()


@pytest.mark.docker
def test_tests_that_fail_for_want_of_a_companion_are_a_fault(docker_sandbox):
    with pytest.raises(ScoringError, match=r"(?s)did not start.*no42"):
        run_app(docker_sandbox, environment=counter("exit(f'no{6 * 7}')"))
    with pytest.raises(ScoringError, match="stopped while it was in use"):
        run_app(docker_sandbox, f"import os, socket\n{ASK.format('!')}", counter(), answer=0)


@pytest.fixture
def spec(docker_sandbox):
    companions = docker_sandbox.companions(counter())
    return ContainerSpec(environment_recipe(PYTHON).tag, Limits(), companions=companions)


@pytest.mark.docker
def test_an_agent_gets_the_companions(docker_sandbox, spec):
    command = f'python -c "import os, socket; print({ASK.format("?")})"'
    log = bytearray()
    with run_agent(docker_sandbox.containers, spec, {}, command, {}, log):
        assert log.strip() == b"1"


@pytest.mark.docker
def test_a_companion_is_locked_down_and_ends_with_its_owners_connection(docker_sandbox, spec):
    container = docker_sandbox.containers.launch(spec)
    container.start({}, "true", (), {})
    [(_, companion)] = container.companions
    with connect() as api:
        own, its = (api.inspect_container(one.id) for one in (container, companion))
        differing = {
            key for key, value in own["HostConfig"].items() if its["HostConfig"][key] != value
        }
        assert differing == {"NetworkMode", "Tmpfs"}
        assert (its["Config"]["User"], its["Config"]["Labels"]) == (
            own["Config"]["User"],
            own["Config"]["Labels"],
        )
        companion.main.close()
        with suppress(NotFound):
            api.wait(companion.id, timeout=60, condition="removed")
    with pytest.raises(ScoringError, match="stopped while it was in use"):
        container.stop()
