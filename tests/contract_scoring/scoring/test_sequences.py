import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from benchmarks.planted import CLAIMS, load_planted
from contract_scoring.contract import load_contract
from contract_scoring.examples import load_examples
from contract_scoring.probing.plan import prepare
from contract_scoring.remote import UrlTarget
from contract_scoring.scoring import record_reference, score
from tests.contract_scoring.scoring.conftest import classes

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def claims():
    return load_planted(CLAIMS)


@pytest.fixture(scope="module")
def plan(claims):
    return prepare(claims.contract, claims.contract, claims.examples, claims.credentials)


@pytest.mark.parametrize(
    "fault",
    [
        "terminal-actions-null",
        "revalidation-skips-auth",
        "denied-tracking-needs-token",
        "short-pages",
    ],
)
def test_what_one_request_does_not_show_is_found_in_its_class(fault, claims, plan, live):
    result = score(plan, live(claims.make_app(fault)))
    assert result.contract != "unscored"
    assert classes(result) == {claims.faults[fault]} - {None}


def test_a_role_that_the_reference_refused_must_still_be_refused(claims, plan, restartable):
    reference = record_reference(plan, restartable(lambda: claims.make_app("")))
    result = score(plan, restartable(lambda: claims.make_app("agent-pays-by-cheque")), reference)
    assert classes(result) == {"D5"}


@pytest.mark.skipif(not shutil.which("curl") or not shutil.which("jq"), reason="needs curl and jq")
def test_a_reproduction_holds_the_calls_that_lead_to_the_fault(claims, plan, live, server):
    target = live(claims.make_app("second-decision-crash"))
    (finding,) = score(plan, target, origin=server.url).findings
    assert 4 < len(finding.after) < 12
    server.app = claims.make_app("second-decision-crash")
    printed = subprocess.run(["sh", "-c", finding.curl], capture_output=True, text=True).stdout
    assert printed.count("HTTP/1.1 500") == 1


@contextmanager
def conference(folder, fault):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, folder / "service.py", str(port), *filter(None, [fault])]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None and not listens(port):
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


def listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def test_each_outside_sequence_fault_is_found_in_its_class_alone(outside_data, sidecar):
    folder = outside_data / "sequence-faults"
    contract = load_contract(folder / "openapi.yaml")
    examples = load_examples(folder / "examples")
    plan = prepare(contract, contract, examples, {"conferenceKey": "chair-key"})
    faults = subprocess.check_output([sys.executable, folder / "service.py", "--list"], text=True)
    for fault in ["", *faults.split()]:
        with conference(folder, fault) as url:
            result = score(plan, UrlTarget(url, lambda: sidecar, seconds=30))
        wanted = ("fail", {fault[:2].upper()}) if fault.startswith("d") else ("pass", set())
        assert (result.contract, classes(result)) == wanted, fault
