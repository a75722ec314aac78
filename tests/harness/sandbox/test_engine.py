import hashlib
import json
import os
import socket
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from harness.errors import InputError
from harness.sandbox.docker_sandbox import DockerSandbox
from harness.sandbox.engine import connect, engine_answers
from tests.harness.sandbox.samples import TEST_ID, run_app


@pytest.fixture
def engine_socket(docker_sandbox):
    """Another path to the engine that the other tests use."""
    with connect() as api:
        adapter = api.get_adapter(api.base_url)
    if not hasattr(adapter, "socket_path"):
        pytest.skip("this engine is not reached through a socket file")
    with tempfile.TemporaryDirectory() as folder:  # a socket's path has to be short
        link = Path(folder, "docker.sock")
        link.symlink_to(adapter.socket_path)
        yield link


@pytest.fixture
def configure(tmp_path, monkeypatch):
    """Stand in for the user's ~/.docker, with an active context if given a host."""

    def configure(host=None, **settings):
        for name in ("DOCKER_HOST", "DOCKER_CONTEXT", "DOCKER_TLS_VERIFY", "DOCKER_CERT_PATH"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
        if host:
            settings["currentContext"] = "mine"
            meta = tmp_path / "contexts" / "meta" / hashlib.sha256(b"mine").hexdigest()
            meta.mkdir(parents=True, exist_ok=True)
            endpoints = {"docker": {"Host": host, "SkipTLSVerify": False}}
            context = {"Name": "mine", "Metadata": {}, "Endpoints": endpoints}
            (meta / "meta.json").write_text(json.dumps(context))
        (tmp_path / "config.json").write_text(json.dumps(settings))

    return configure


def socket_in_use():
    with connect() as api:
        return Path(api.get_adapter(api.base_url).socket_path)


@pytest.mark.docker
def test_the_active_context_is_used(engine_socket, configure):
    configure(f"unix://{engine_socket}")
    assert socket_in_use() == engine_socket


@pytest.mark.docker
def test_docker_host_wins_over_the_context(engine_socket, configure, monkeypatch, tmp_path):
    configure(f"unix://{tmp_path}/none")
    monkeypatch.setenv("DOCKER_HOST", f"unix://{engine_socket}")
    assert socket_in_use() == engine_socket


@pytest.mark.docker
def test_a_rootless_socket_is_used_when_the_systems_is_absent(
    engine_socket, configure, monkeypatch
):
    configure()
    absent = f"unix://{engine_socket}.absent"
    monkeypatch.setattr("docker.ContextAPI.kwargs_from_context", lambda **_: {"base_url": absent})
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(engine_socket.parent))
    assert socket_in_use() == engine_socket


@pytest.mark.docker
def test_the_users_proxy_password_reaches_no_container(engine_socket, configure):
    proxies = {"default": {"httpProxy": "http://me:password@127.0.0.1:9"}}
    configure(f"unix://{engine_socket}", proxies=proxies)
    with closing(DockerSandbox(1, print)) as sandbox:
        run = run_app(sandbox, "import os; assert 'password' not in str(os.environ)")
    assert run.passed == (TEST_ID,)


def test_a_named_engine_that_is_down_is_not_swapped_for_another(configure, monkeypatch, tmp_path):
    configure(f"unix://{tmp_path}/none")
    with pytest.raises(
        InputError, match=r'answers at unix://.*/none \(the context "mine"\); start'
    ):
        connect()
    monkeypatch.setenv("DOCKER_CONTEXT", "mistyped")
    with pytest.raises(InputError, match='"mistyped" cannot be read'):
        connect()


@pytest.mark.parametrize("host", ["unix:///nonexistent/docker.sock", "nonsense://", "tcp://:x"])
def test_a_bad_docker_host_means_no_engine(monkeypatch, host):
    monkeypatch.setenv("DOCKER_HOST", host)
    assert not engine_answers()


@pytest.mark.skipif(os.getuid() == 0, reason="root may open any socket")
def test_a_forbidden_socket_says_how_to_get_access(monkeypatch):
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as server:
        server.bind(f"{folder}/s")
        os.chmod(f"{folder}/s", 0)
        monkeypatch.setenv("DOCKER_HOST", f"unix://{folder}/s")
        with pytest.raises(InputError, match="join the docker group"):
            connect()
