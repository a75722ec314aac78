"""Examples run against a real service and real Specmatic."""

import json
import re
from dataclasses import replace

import pytest

from contract_scoring.contract import parse_contract
from contract_scoring.examples import Example, example_request
from contract_scoring.exchange import Exchange
from contract_scoring.remote import UrlTarget
from contract_scoring.specmatic import judge_examples
from contract_scoring.target import ScoringError
from tests.contract_scoring.raw_server import raw_server

CONTRACT = parse_contract(
    {
        "api.yaml": b"""
openapi: 3.1.0
info: {title: Notes, version: "1"}
servers: [{url: /api}]
security: [{key: []}]
paths:
  /notes:
    get:
      parameters:
        - {name: cursor, in: query, schema: {type: string, pattern: "^[0-9]{4}$"}}
        - {name: tag, in: query, schema: {type: array, items: {type: string}}}
        - {name: X-Tenant, in: header, required: true, schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Note"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      responses:
        "201": {$ref: "#/components/responses/Note"}
  /notes/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    patch:
      requestBody:
        content:
          application/json: {schema: {type: object, properties: {text: {type: string}}}}
      responses:
        "200": {$ref: "#/components/responses/Note"}
        "201": {$ref: "#/components/responses/Note"}
        4XX: {$ref: "#/components/responses/Problem"}
    delete:
      responses:
        "204": {description: Gone}
components:
  securitySchemes:
    key: {type: apiKey, in: cookie, name: sid}
  responses:
    Note:
      description: A note
      content:
        application/json:
          schema: {type: object, required: [text], properties: {text: {type: [string, "null"]}}}
    Problem:
      description: A problem
      content:
        application/problem+json:
          schema: {type: object, required: [title], properties: {title: {type: string}}}
"""
    },
    "api.yaml",
)
CREDENTIALS = {"key": "secret"}
EXAMPLES = [
    Example(name="patch", method="PATCH", path="/notes/1", body=b'{"text": "a"}', status=200),
    Example(
        name="again",
        method="PATCH",
        path="/notes/1",
        body=b'{"text": "a"}',
        status=200,
        response={"body": 1},
    ),
    Example(name="invalid", method="PATCH", path="/notes/1", body=b'{"text": 1}', status=422),
    Example(
        name="list",
        method="GET",
        path="/notes",
        query=(("tag", ["a", "b"]), ("cursor", "0003")),
        headers=(("X-Tenant", "t"),),
        status=200,
    ),
    Example(name="anonymous", method="GET", path="/notes", status=401),
    Example(name="delete", method="DELETE", path="/notes/1", status=204),
]
GONE = [
    Example(name="no-operation.json", method="PUT", path="/notes/1", status=200),
    Example(name="no-status.json", method="DELETE", path="/notes/9", status=404),
]


def reply(status, body):
    media = "application/json" if status < 400 else "application/problem+json"
    return f"HTTP/1.1 {status} X\r\nContent-Type: {media}\r\n\r\n{json.dumps(body)}".encode()


def notes(request):
    if b"sid=secret" not in request:
        return reply(401, {"title": "Who?"})
    if request.endswith(b"1}"):
        return reply(422, {"title": "Not text"})
    if request.startswith(b"DELETE"):
        return b"HTTP/1.1 204 X\r\n\r\n"
    return reply(200, {"text": None})


@pytest.fixture
def run(sidecar):
    """`changed` replaces the answers to some requests; `tamper` stands between us and the JVM."""

    def run(examples=EXAMPLES, changed=(), tamper=None):
        def behave(connection, request):
            connection.sendall(dict(changed).get(len(seen) - 1, notes(request)))

        with raw_server(behave) as (port, seen):
            target = UrlTarget(f"http://127.0.0.1:{port}", lambda: sidecar)
            if tamper:
                target.specmatic = tamper
            requests = [example_request(example, CONTRACT, CREDENTIALS) for example in examples]
            exchanges = [Exchange(request, target.send(request)) for request in requests]
            return judge_examples(
                CONTRACT, list(zip(examples, exchanges, strict=True)), target
            ), seen

    return run


def failed(results):
    return [result.example.name for result in results if not result.passed]


def test_a_conforming_service_passes_and_sees_only_the_examples_in_order(run):
    results, seen = run()
    assert [(r.example, r.passed, r.message) for r in results] == [(e, True, "") for e in EXAMPLES]
    requests = [example_request(example, CONTRACT, CREDENTIALS) for example in EXAMPLES]
    assert [result.exchange.request for result in results] == requests
    assert [raw.decode().split()[:2] for raw in seen] == [[r.method, r.target] for r in requests]
    assert seen[3].startswith(b"GET /api/notes?tag=a&tag=b&cursor=0003 ")
    assert b"specmatic" not in b"".join(seen).lower()


def test_each_failure_belongs_to_its_example_and_reads_the_same_every_time(run):
    changed = {1: reply(200, {"text": "", "extra": 1}), 2: reply(200, {}), 4: reply(401, {})}
    results, _ = run(changed=changed)
    assert failed(results) == ["again", "invalid", "anonymous"]
    assert "extra" in results[1].message
    assert "422" in results[2].message
    assert "title" in results[4].message
    assert [r.message for r in run(changed=changed)[0]] == [r.message for r in results]


@pytest.mark.parametrize("alive", [0, 4])
def test_a_service_that_dies_fails_by_itself(run, alive):
    results, _ = run(changed=dict.fromkeys(range(alive, len(EXAMPLES)), b""))
    assert failed(results) == [example.name for example in EXAMPLES[alive:]]
    assert {result.exchange.response.status for result in results[alive:]} == {None}


@pytest.mark.parametrize("misfit", GONE, ids=lambda example: example.name)
def test_an_example_that_the_contract_lacks_is_a_fault(run, misfit):
    with pytest.raises(ScoringError, match=misfit.name):
        run([misfit, *EXAMPLES])


def test_zero_examples_is_a_fault(run):
    with pytest.raises(ScoringError, match="no examples"):
        run([])


def edited(pattern, new):
    return lambda run: replace(run, junit=re.sub(pattern, new, run.junit, count=1, flags=re.S))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda run: replace(run, junit=None), "no report"),
        (lambda run: replace(run, junit=run.junit[:-30]), "damaged"),
        (lambda run: replace(run, exit_code=1), "contradicts"),
        (edited(rb"</testcase>", b"<failure/></testcase>"), "contradicts"),
        (edited(rb"</testcase>", b"<skipped/></testcase>"), "could not run"),
        (edited(rb"<testcase.*</testcase>", b""), "no tests"),
        (edited(rb"<testcase.*?</testcase>", b""), "did not run"),
    ],
)
def test_a_report_that_proves_nothing_is_a_fault(run, sidecar, spoil, cause):
    with pytest.raises(ScoringError, match=cause):
        run(EXAMPLES[1:3], tamper=lambda job, forward: spoil(sidecar.specmatic(job, forward)))


def test_a_stale_report_is_a_fault(run, sidecar):
    runs = []

    def always_the_first(job, forward):
        runs.append(sidecar.specmatic(job, forward))
        return runs[0]

    assert not failed(run(tamper=always_the_first)[0])
    with pytest.raises(ScoringError, match="did not run"):
        run(tamper=always_the_first)


def test_a_filter_that_leaves_no_test_is_a_fault(run, sidecar):
    def filtered(job, forward):
        return sidecar.specmatic(replace(job, arguments=("--filter=METHOD='PUT'",)), forward)

    with pytest.raises(ScoringError, match="No tests found"):
        run(tamper=filtered)
