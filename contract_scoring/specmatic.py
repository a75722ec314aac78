"""Has Specmatic judge the answer that the service gave to each example.

Specmatic never writes a request that the service sees: it would add random values, credentials
and the expected status, in an order of its own. Each example is instead one test, at a path of
its own, that holds the contract's response for the example's status and is answered from record.
"""

import json
import re
import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any
from xml.etree import ElementTree

from msgspec import Struct
from msgspec.structs import replace

from contract_scoring.contract import Contract, ResponseSpec, media_for
from contract_scoring.contract.operations import bare_media_type
from contract_scoring.example_file import FRAMING_HEADERS
from contract_scoring.examples import Example, example_operation
from contract_scoring.exchange import Exchange, Request, Response, header
from contract_scoring.specmatic_schemas import SpecmaticSchemas
from contract_scoring.target import ScoringError, SpecmaticJob, SpecmaticRun, Target

# On these Specmatic sleeps and polls or retries, instead of judging the answer it was given.
_STAND_INS = {202: 200, 429: 409}
# It needs kilobytes for each complaint, so a flood of wrong values could exhaust its heap and turn
# a failing service into an unscored one. A body with more values is left to the scorer's judge.
_MOST_VALUES = 300
_MOST_BYTES = 256 * 1024


class ExampleResult(Struct, frozen=True):
    example: Example
    exchange: Exchange
    passed: bool
    message: str  # Specmatic's reasons, or why no answer came; empty on a pass


def judge_examples(
    contract: Contract, sent: Sequence[tuple[Example, Exchange]], target: Target
) -> tuple[ExampleResult, ...]:
    """Raises `ScoringError` unless Specmatic provably judged each answer that came."""
    if not sent:
        raise ScoringError("there are no examples, so Specmatic has no test to run")
    run_name = secrets.token_hex(8)  # in every test's name, so no older report can pass for this
    paths = [f"/run-{run_name}/example-{number}" for number in range(len(sent))]
    tests = {
        path: (example, exchange.response)
        for path, (example, exchange) in zip(paths, sent, strict=True)
        if exchange.response.status is not None
    }
    failures = _failures(contract, tests, target) if tests else {}
    results = []
    for path, (example, exchange) in zip(paths, sent, strict=True):
        message = failures[path] if path in tests else exchange.response.failure or "no answer"
        results.append(ExampleResult(example, exchange, passed=not message, message=message))
    return tuple(results)


def _documented(example: Example, contract: Contract) -> ResponseSpec | None:
    operation = example_operation(example, contract)
    return operation.response_for(example.status) if operation else None


def _misfit(example: Example) -> ScoringError:
    return ScoringError(
        f"{example.name} cannot run: the contract has no {example.status} response for "
        f"{example.method} {example.path}; correct the example or the contract"
    )


def _failures(
    contract: Contract, tests: Mapping[str, tuple[Example, Response]], target: Target
) -> dict[str, str]:
    """Specmatic's complaint about each test, which is empty for a pass."""
    schemas = SpecmaticSchemas(contract)
    paths, files, replays = {}, {}, {}
    first_asked: dict[object, str] = {}
    same_as: dict[str, str] = {}
    for number, (path, (example, response)) in enumerate(tests.items()):
        documented = _documented(example, contract)
        if documented is None:
            raise _misfit(example)
        status = example.status
        if response.status == status:
            status = _STAND_INS.get(status, status)
            response = replace(response, status=status)
        expected = _expectation(example, documented, response, schemas)
        # Many refusals are one answer under one schema, and a test costs about 10 ms.
        shown = [
            h for h in response.headers if h[0].lower() != "date" or "date" in documented.headers
        ]
        question = (status, json.dumps(expected), replace(response, headers=tuple(shown)))
        same_as[path] = first_asked.setdefault(question, path)
        if same_as[path] != path:
            continue
        paths[path] = {"get": {"responses": {str(status): expected}}}
        body = {"body": "(anyvalue)"} if "content" in expected else {}
        partial = {
            "http-request": {"method": "GET", "path": path},
            "http-response": {"status": status, **body},
        }
        files[f"examples/{number}.json"] = json.dumps({"partial": partial}).encode()
        replays[path] = response if body else replace(response, body=b"")
    document = {
        "openapi": "3.0.3",
        "info": {"title": "Examples", "version": "1"},
        "paths": paths,
        "components": {"schemas": schemas.components},
    }
    files["contract.json"] = json.dumps(document).encode()
    asked: Counter[str] = Counter()

    def forward(request: Request) -> Response:
        asked[request.target] += 1
        return replays.get(request.target, Response(404))  # it also looks for a Swagger page

    run = target.specmatic(SpecmaticJob(files, "contract.json", "examples"), forward)
    report = _read_report(run)
    for path in paths:
        if path not in report or not asked[path]:
            name = tests[path][0].name
            raise ScoringError(f"Specmatic did not run {name}. {report.get(path, '')}")
    if report.keys() != paths.keys():
        raise ScoringError("Specmatic's report has tests that are not of this run")
    return {path: report[first] for path, first in same_as.items()}


def _expectation(
    example: Example, documented: ResponseSpec, response: Response, schemas: SpecmaticSchemas
) -> dict[str, Any]:
    """The documented response, with the one media type that applies to this answer."""
    headers = {
        entry.name: {"required": entry.required, "schema": schemas.header(entry.schema)}
        for name, entry in documented.headers.items()
        if name not in FRAMING_HEADERS
    }
    expected = {"description": "", "headers": headers}
    if _beyond_specmatic(response.body) or example.method == "HEAD" or example.status in (204, 304):
        return expected
    received = header(response.headers, "Content-Type") or ""
    media = media_for(documented.content, received)
    candidates = {received: media} if media else documented.content
    for media_type, media in candidates.items():
        if (bare := bare_media_type(media_type)).endswith(("/json", "+json")):
            return expected | {"content": {bare: {"schema": schemas.body(media.schema)}}}
    return expected  # Specmatic is shown no body but JSON


def _beyond_specmatic(body: bytes) -> bool:
    """Too large, or with a key that Specmatic takes for its own wildcard and calls unknown."""
    return len(body) > _MOST_BYTES or body.count(b",") > _MOST_VALUES or b'"...":' in body


def _read_report(run: SpecmaticRun) -> dict[str, str]:
    if run.junit is None:
        raise ScoringError(f"Specmatic wrote no report. Its last output:\n{run.log[-1000:]}")
    try:
        cases = list(ElementTree.fromstring(run.junit).iter("testcase"))
    except ElementTree.ParseError as error:
        raise ScoringError(f"Specmatic's report is damaged: {error}") from error
    if not cases:
        raise ScoringError("Specmatic ran no tests")
    report = {}
    for case in cases:
        failure = case.find("failure")
        named = re.search(r"/run-[0-9a-f]+/example-[0-9]+", case.get("name", ""))
        unfinished = any(child.tag in ("error", "skipped") for child in case)
        if named is None or unfinished or named[0] in report:
            reasons = " ".join(child.get("message", "") for child in case).strip()
            raise ScoringError(f"Specmatic could not run the examples: {reasons[:1000]}")
        report[named[0]] = "" if failure is None else _reasons(failure.get("message", ""))
    if run.exit_code != int(any(report.values())):
        raise ScoringError(f"Specmatic's exit code, {run.exit_code}, contradicts its report")
    return report


def _reasons(message: str) -> str:
    """For people only. It drops the lines that name the test or explain a rule in general."""
    noise = re.compile(r"/run-[0-9a-f]+/example-|^(Documentation|Summary): ")
    lines = (line.strip() for line in message.splitlines())
    kept = [line.removeprefix(">> ") for line in lines if line and not noise.search(line)]
    return "; ".join(kept)[:1000] or "Specmatic failed this example"
