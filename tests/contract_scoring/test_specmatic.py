"""Examples run against a real service and real Specmatic."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace
from xml.etree import ElementTree

import msgspec
import pytest

from contract_scoring.contract import parse_contract
from contract_scoring.examples import Example
from contract_scoring.probing.plan import ProbePlan, example_probe
from contract_scoring.remote import UrlTarget
from contract_scoring.scoring import record_reference, score
from contract_scoring.specmatic import run_examples
from contract_scoring.target import SpecmaticRun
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
    """`changed` replaces the answers to some examples; `tamper` stands between us and the JVM."""

    def run(examples=EXAMPLES, changed=(), tamper=None, scorer=score, **options):
        probes = tuple(example_probe(CONTRACT, example, CREDENTIALS) for example in examples)

        def behave(connection, request):
            answers = (answer for part, answer in dict(changed).items() if part in request)
            connection.sendall(next(answers, notes(request)))

        with raw_server(behave) as (port, seen):
            target = UrlTarget(f"http://127.0.0.1:{port}", lambda: sidecar)
            if tamper:
                target.specmatic = tamper
            plan = ProbePlan(CONTRACT, CONTRACT, CREDENTIALS, probes)
            return scorer(plan, target, **options), seen

    return run


def cases(result):
    """Whether each example's test passed."""
    return {
        re.search(r"example '(.*?)'", case.get("name"))[1]: case.find("failure") is None
        for case in ElementTree.fromstring(result.specmatic_junit)
    }


def test_the_service_gets_each_example_once_in_our_order_and_with_our_credentials(run):
    result, seen = run()
    assert (result.contract, result.specmatic, result.specmatic_note) == ("pass", "pass", "")
    assert cases(result) == {example.name: True for example in EXAMPLES}
    assert [raw.split()[0] for raw in seen] == [b"GET"] * 2 + [b"PATCH"] * 3 + [b"DELETE"]
    assert seen[0].startswith(b"GET /api/notes?tag=a&tag=b&cursor=0003 ")
    assert [b"sid=secret" in raw for raw in seen] == [True, False, True, True, True, True]
    assert not re.search(rb"specmatic|x-example", b"".join(seen), re.I)
    assert "java.home" not in result.specmatic_junit


def test_a_failure_belongs_to_its_example(run):
    result, _ = run(changed={b"cursor=": reply(200, {"text": "", "extra": 1})})
    assert (result.contract, result.specmatic) == ("fail", "fail")
    assert [name for name, passed in cases(result).items() if not passed] == ["list"]
    assert [(f.drift_class, f.engine) for f in result.findings] == [("D2", "specmatic")]


def test_a_test_that_fails_on_the_reference_too_is_not_counted(run):
    reference, _ = run(changed={b"cursor=": reply(200, {})}, scorer=record_reference)
    same, _ = run(changed={b"cursor=": reply(200, {})}, reference=reference)
    worse, _ = run(changed={b"cursor=": reply(200, {"extra": 1})}, reference=reference)
    assert [(one.contract, one.specmatic) for one in (same, worse)] == [
        ("pass", "pass"),
        ("fail", "pass"),
    ]


@pytest.mark.parametrize(("status", "verdict"), [(422, "pass"), (200, "fail")])
def test_an_example_of_any_refusal_takes_one_that_specmatic_did_not_expect(run, status, verdict):
    refusal = msgspec.structs.replace(EXAMPLES[2], status=400, any_refusal=True)
    answer = reply(status, {"title": "No"})
    result, _ = run([EXAMPLES[0], refusal], changed={b": 1}": answer})
    assert (result.contract, result.specmatic) == (verdict, verdict)
    assert ("Not counted" in result.specmatic_junit) == (verdict == "pass")


def test_a_service_that_stops_answering_fails(run):
    result, _ = run(changed={b"DELETE": b""})
    assert (result.contract, result.specmatic) == ("fail", "fail")


def test_a_contract_that_specmatic_cannot_read_is_still_checked(run, sidecar):
    def garbled(job, forward):
        return sidecar.specmatic(replace(job, files={**job.files, job.contract: b"{"}), forward)

    result, _ = run(changed={b"cursor=": reply(200, {})}, tamper=garbled)
    assert (result.contract, result.specmatic, result.specmatic_junit) == ("fail", None, "")
    assert result.specmatic_note.startswith("Specmatic could not read the contract")


def test_what_it_read_for_the_reference_it_must_read_for_the_patch(run):
    reference, _ = run(scorer=record_reference)
    result, _ = run(tamper=lambda *_: SpecmaticRun(1, None, "out of memory"), reference=reference)
    assert (result.contract, result.specmatic) == ("unscored", None)
    assert "out of memory" in result.reason


def test_an_example_that_it_misreads_runs_with_no_request_made_up(sidecar):
    """It takes a number over 0 for one of at least 1."""
    schema = {"type": "number", "minimum": 0, "exclusiveMinimum": True}
    note = {"type": "object", "required": ["size"], "properties": {"size": schema}}
    post = {
        "requestBody": {"content": {"application/json": {"schema": note}}},
        "responses": {"204": {"description": ""}},
    }
    document = {
        "openapi": "3.0.3",
        "info": CONTRACT.document["info"],
        "paths": {"/": {"post": post}},
    }
    contract = parse_contract({"api.json": json.dumps(document).encode()}, "api.json")
    example = Example(name="half", method="POST", path="/", body=b'{"size": 0.5}', status=204)
    made = []

    def watched(job, forward):
        return sidecar.specmatic(job, lambda request: made.append(request) or forward(request))

    target = SimpleNamespace(specmatic=watched, resettable=True)
    report = run_examples(contract, [example_probe(contract, example, {})], target, dict)
    assert (report.note, [one.method for one in made].count("POST")) == ("", 1)


def test_there_is_no_pass_unless_every_example_ran(run, sidecar):
    def filtered(job, forward):
        return sidecar.specmatic(replace(job, arguments=("--filter=METHOD!='DELETE'",)), forward)

    result, seen = run(tamper=filtered)
    assert (result.contract, result.specmatic, len(seen)) == ("pass", None, len(EXAMPLES))
    assert result.specmatic_note == "Specmatic could not run delete."


def edited(pattern, new):
    return lambda run: replace(run, junit=re.sub(pattern, new, run.junit, count=1, flags=re.S))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda run: replace(run, junit=None), "no report"),
        (lambda run: replace(run, junit=run.junit[:-30]), "damaged"),
        (edited(rb"</testcase>", b"<failure/></testcase>"), "contradicts"),
        (edited(rb"</testcase>", b"<skipped/></testcase>"), "lacks 1"),
        (edited(rb"<testcase.*</testcase>", b""), "lacks 2"),
    ],
)
def test_a_report_that_proves_nothing_is_unscored(run, sidecar, spoil, cause):
    result, _ = run(
        EXAMPLES[1:3], tamper=lambda job, forward: spoil(sidecar.specmatic(job, forward))
    )
    assert (result.contract, result.specmatic) == ("unscored", None)
    assert cause in result.reason


def test_two_jobs_probe_their_services_at_the_same_time():
    both = threading.Barrier(2, timeout=60)

    def play():
        both.wait()
        return {}

    target = SimpleNamespace(resettable=True)
    with ThreadPoolExecutor(2) as pool:
        jobs = [pool.submit(run_examples, CONTRACT, [], target, play) for _ in range(2)]
    assert [job.exception() for job in jobs] == [None, None]
