import json
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.planted import DEPOT
from contract_scoring.curl import curl
from contract_scoring.exchange import Request
from driftbench.checking.live import is_loopback
from tests.contract_scoring.raw_server import raw_server, says

KEY = ("--auth", "apiKey=manager-key")
needs_curl = pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")


def check(url, *options):
    command = [Path(sys.executable).with_name("driftbench"), "check", "--url", url]
    command += ["--spec", DEPOT / "openapi.yaml", *options]
    return subprocess.run(command, capture_output=True, text=True)


@needs_curl
def test_drift_exits_1_with_a_curl_line_that_reproduces_it(server, depot):
    server.app = depot.make_app("d3_max_items")
    done = check(server.url, *KEY, "--examples", DEPOT / "examples", "--format", "json")
    result = json.loads(done.stdout)
    (finding,) = result["findings"]
    assert (done.returncode, result["contract"], finding["class"]) == (1, "fail", "D3")
    assert "Lamp" in finding["exchange"]["request"]["body"]
    server.app = depot.make_app("d3_max_items")
    assert subprocess.check_output(finding["curl"], shell=True).startswith(b"HTTP/1.1 201")


@needs_curl
@pytest.mark.parametrize("body", [b"@it's $HOME", b"\xff\n\x00%s"])
def test_a_curl_line_sends_the_very_bytes(body):
    with raw_server(says(b"HTTP/1.1 204 No Content\r\n\r\n")) as (port, seen):
        line = curl(Request("PUT", "/a?b=1&c=%27", (), body), f"http://127.0.0.1:{port}")
        subprocess.run(line, shell=True, check=True, capture_output=True)
    assert seen[0].startswith(b"PUT /a?b=1&c=%27 ") and seen[0].endswith(b"\r\n\r\n" + body)


def test_a_finding_is_shown_with_its_line_in_the_contract(server, depot):
    server.app = depot.make_app("d3_query_enum")
    done = check(f"{server.url}/v1/", *KEY)
    line = (DEPOT / "openapi.yaml").read_text().split("    State: ")[0].count("\n") + 1
    assert "D3  GET /parcels" in done.stdout and f"openapi.yaml:{line})" in done.stdout


def test_what_needs_a_missing_credential_is_listed_as_not_reached(server, depot):
    server.app = depot.make_app("")
    done = check(server.url)
    assert (done.returncode, "no --auth for apiKey" in done.stderr) == (0, True)
    assert "1 of 9 operations" in done.stdout


def test_reaching_nothing_is_unscored(server, depot):
    server.app = depot.make_app("")
    lost = check(f"{server.url}/v2", *KEY)
    assert (lost.returncode, "base path" in lost.stdout) == (3, True)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        silent = check(f"http://127.0.0.1:{deaf.getsockname()[1]}", *KEY)
    assert (silent.returncode, "did not answer" in silent.stdout) == (3, True)


@pytest.mark.parametrize(
    ("host", "options", "remedy"),
    [
        ("127.1", KEY, "--allow-remote"),  # this test's own server, in a spelling not known to be
        ("127.0.0.1", ("--auth", "secret"), "SCHEME=VALUE"),
        ("127.0.0.1", ("--examples", DEPOT / "examples"), "needs a credential"),
    ],
)
def test_bad_input_is_refused_before_any_request(host, options, remedy):
    with raw_server(says(b"")) as (port, seen):
        done = check(f"http://{host}:{port}", *options)
    assert (done.returncode, seen) == (2, [])
    assert remedy in done.stderr and "secret" not in done.stderr


def test_loopback_is_told_by_spelling():
    assert all(map(is_loopback, ["localhost", "127.0.0.1", "::1"]))
    assert not any(map(is_loopback, ["localhost.example", "127.0.0.1.example", ""]))
