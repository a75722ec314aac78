"""A real Dask scheduler and two worker processes on loopback, speaking TLS."""

import json
import os
import socket
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.cli import driftbench, key, records, start, verdicts, wait_until

DASK = Path(sys.executable).with_name("dask")


def tls_settings(folder):
    """As docs/cluster.md gives them."""
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=driftbench -keyout key -out cert"
    subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)
    prefix = "DASK_DISTRIBUTED__COMM__"
    settings = {f"{prefix}REQUIRE_ENCRYPTION": "True", f"{prefix}TLS__CA_FILE": f"{folder}/cert"}
    for role in ("SCHEDULER", "WORKER", "CLIENT"):
        settings |= {f"{prefix}TLS__{role}__{f.upper()}": f"{folder}/{f}" for f in ("key", "cert")}
    return settings


@pytest.fixture
def cluster(tmp_path):
    env, processes = tls_settings(tmp_path), []
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

    def dask(name, *arguments):
        home = tmp_path / name
        home.mkdir()
        with (home / "log").open("w") as log:
            own = os.environ | env | {"DRIFTBENCH_CACHE": str(home)}
            command = [DASK, *arguments, *loopback]
            processes.append(subprocess.Popen(command, cwd=home, env=own, stderr=log))
        return home

    try:
        home = dask("s", "scheduler", "--protocol", "tls", "--port", "0", "--scheduler-file", "at")
        wait_until(lambda: (home / "at").exists() and (home / "at").read_text().endswith("}"))
        address = json.loads((home / "at").read_text())["address"]
        workers = [dask(name, "worker", address, "--nthreads", "1", "--no-nanny") for name in "ab"]
        wait_until(lambda: all("Registered to" in (w / "log").read_text() for w in workers))
        yield address, env, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.slow
@pytest.mark.docker
def test_a_cluster_gives_the_local_results_even_when_a_worker_is_killed(corpus, tmp_path, cluster):
    address, env, workers = cluster
    command = ["run", "--task-dir", corpus, "--seeds", 2, "--out"]
    driftbench(*command, tmp_path / "local", cwd=tmp_path)
    # The coordinator has no engine of its own.
    env |= {"DOCKER_HOST": "unix:///nonexistent/docker.sock"}
    out = tmp_path / "cluster"
    coordinator = start(*command, out, "--no-cache", "--scheduler", address, env=env, cwd=tmp_path)
    wait_until(lambda: len(records(out)) >= 6 or coordinator.poll() is not None)
    assert all(list(tmp_path.glob(f"{name}/owners/*/*")) for name in "ab"), "a worker was idle"
    workers[0].kill()
    assert len(records(out)) < 24
    _, said = coordinator.communicate()
    assert coordinator.returncode == 0, said
    assert verdicts(out) == verdicts(tmp_path / "local")
    assert list(Counter(map(key, records(out))).values()) == [1] * 24
    assert not list(tmp_path.glob("b/owners/*/*")), "the surviving worker kept its containers"


@pytest.mark.slow
def test_an_absent_scheduler_gets_its_remedy(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        result = driftbench("run", "--scheduler", address, cwd=tmp_path, expect=2)
    assert "start `dask scheduler`" in result.stderr
