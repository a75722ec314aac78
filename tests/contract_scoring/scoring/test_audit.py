"""`check --audit`, with real Specmatic."""

import itertools
import json
from types import SimpleNamespace

import pytest
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from contract_scoring.acceptance import AcceptedChange
from contract_scoring.probing.plan import prepare
from contract_scoring.remote import UrlTarget
from contract_scoring.scoring import score
from contract_scoring.sidecar import Sidecar
from contract_scoring.target import ScoringError
from driftbench.checking.live import check_url
from harness.check.audit import run_audit
from tests.contract_scoring.scoring.conftest import contract_of
from tests.contract_scoring.scoring.test_check_url import check

NAME = {"type": "string", "maxLength": 8}
NOTE = {"type": "object", "required": ["name"], "properties": {"name": NAME}}
POST = {
    "requestBody": {"required": True, "content": {"application/json": {"schema": NOTE}}},
    "responses": {status: {"description": ""} for status in ("204", "401", "422")},
}
DOCUMENT = {
    "openapi": "3.0.3",
    "info": {"title": "Notes", "version": "1"},
    "servers": [{"url": "/api"}],
    "security": [{"key": []}],
    "paths": {"/notes": {"post": POST}},
    "components": {"securitySchemes": {"key": {"type": "apiKey", "in": "header", "name": "Key"}}},
}
PLAN = prepare(contract_of(DOCUMENT), contract_of(DOCUMENT), (), {"key": "secret"})


def service(lets_through, heard=None):
    """`lets_through` says which names may be too long."""

    async def post(request):
        if heard is not None:
            heard.append(request.headers)
        if request.headers.get("Key") != "secret":
            return Response(status_code=401)
        try:
            name = (await request.json())["name"]
        except (ValueError, KeyError, TypeError):
            name = None
        good = isinstance(name, str) and (len(name) <= 8 or lets_through(name))
        return Response(status_code=204 if good else 422)

    return Starlette(routes=[Route("/api/notes", post, methods=["POST"])])


def test_what_only_the_audit_finds_is_listed_and_leaves_the_verdict_alone(server, tmp_path):
    server.app = service(str.isupper)  # Specmatic makes up capitals, and the probes do not
    spec, table, md = tmp_path / "api.json", tmp_path / "table", tmp_path / "md"
    spec.write_text(json.dumps(DOCUMENT))
    options = ["--spec", spec, "--auth", "key=secret", "--audit", "300", "--format", "json"]
    done = check(server.url, *options, "--also", f"table={table}", "--also", f"md={md}")
    result = json.loads(done.stdout)
    assert (done.returncode, result["contract"], result["findings"]) == (0, "pass", [])
    (found,) = result["audit"]["findings"]
    assert (found["class"], found["rule"], result["audit"]["stopped"]) == ("D3", "maxLength", "")
    assert f"{server.url}/api/notes" in found["curl"]
    assert "Audit: D3  POST /notes" in table.read_text()
    assert "1 finding that the probes missed" in md.read_text()


def test_a_specmatic_that_fails_its_self_test_audits_nothing(server, tmp_path, monkeypatch):
    def fail(_):
        raise ScoringError("the self-test failed")

    monkeypatch.setattr(Sidecar, "warm_up", fail)
    server.app = service(lambda _: False)
    (spec := tmp_path / "api.json").write_text(json.dumps(DOCUMENT))
    result = check_url(server.url, spec, auth={"key": "secret"}, audit_seconds=5)
    assert (result.score.contract, result.audit) == ("unscored", None)


@pytest.mark.parametrize(
    ("lets_through", "accept"),
    [
        (lambda _: False, ()),
        (lambda _: True, ()),
        (str.isupper, (AcceptedChange("POST /notes", ("D3",), (), "On purpose."),)),
    ],
    ids=["conforming", "found by a probe", "accepted"],
)
def test_nothing_else_is_listed(live, lets_through, accept):
    heard = []
    target = live(service(lets_through, heard))
    result = score(PLAN, target)
    heard.clear()
    audit = run_audit(PLAN, target, result, 300, accept)
    assert (audit.findings, audit.operations, audit.stopped) == ((), ("POST /notes",), "")
    assert audit.requests == len(heard) > 1
    assert not any("specmatic" in name for headers in heard for name in headers)


def test_it_stops_within_a_job_when_its_time_is_up(server, start_sidecar, monkeypatch):
    server.app, sidecar = service(str.isupper), start_sidecar()
    target = UrlTarget(server.url, lambda: sidecar)
    result = score(PLAN, target)
    clock = SimpleNamespace(monotonic=itertools.count().__next__)
    monkeypatch.setattr("harness.check.audit.time", clock)
    audit = run_audit(PLAN, target, result, 4)
    assert (audit.stopped, audit.requests <= 2) == ("its time ran out", True)
