"""A contract and its examples, as the files that Specmatic reads. Pure."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

from contract_scoring.contract import Contract, Media, Operation
from contract_scoring.contract.grammar import PARTS
from contract_scoring.contract.operations import PLACEHOLDER
from contract_scoring.contract.pointers import Node
from contract_scoring.example_file import FRAMING_HEADERS
from contract_scoring.judging.call import ABSENT, is_json, parse_json
from contract_scoring.probing.probes import Probe
from contract_scoring.target import SpecmaticJob

TAG = "X-Example"  # tells the proxy which example a request is
# On 202 and 429 Specmatic sleeps and polls or retries, instead of judging the answer it was given.
STAND_INS = {202: 299, 429: 499}
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
# Inline examples would become tests, and the rest says nothing about one exchange.
_LEFT_OUT = ("example", "examples", "$id", "$schema", "$defs", "definitions")
_TEXT = {"required": True, "schema": {"type": "string"}}


def expected_status(probe: Probe) -> int | None:
    """What Specmatic is to expect of an example; None where it cannot test that one."""
    example, operation = probe.example, probe.operation
    if example is None or operation.method not in _METHODS:
        return None
    listed = [int(key) for key in operation.responses if key.isdigit() and key[0] == "4"]
    statuses = [example.status, *(listed if example.any_refusal else ())]
    return next(filter(operation.response_for, statuses), None)


def json_media_type(content: Mapping[str, Media]) -> str | None:
    """The one that Specmatic is shown."""
    return next((name for name in content if is_json(name) and "*" not in name), None)


def example_job(contract: Contract, tests: Mapping[str, Probe], *, requests: bool) -> SpecmaticJob:
    """`tests` are by tag. Without `requests`, what the contract demands of one is left out."""
    paths, examples, schemas = _parts(contract, tests, requests)
    for operation in (one for item in paths.values() for one in item.values()):
        operation["parameters"].append({"name": TAG, "in": "header", **_TEXT})
    for tag, example in examples.items():
        example["http-request"]["headers"][TAG] = tag
    return _job(contract, paths, examples, schemas)


def generative_job(contract: Contract, served: Sequence[Probe]) -> SpecmaticJob:
    """The requests that Specmatic derives from these examples, and expects to be refused."""
    paths, examples, schemas = _parts(contract, {str(n): p for n, p in enumerate(served)}, True)
    for operation in (one for item in paths.values() for one in item.values()):
        operation["responses"]["400"] = {"description": ""}
    return replace(
        _job(contract, paths, examples, schemas),
        arguments=("--lenient", "--filter=STATUS>='400'"),
        properties=(("SPECMATIC_GENERATIVE_TESTS", "true"),),
    )


def _parts(contract: Contract, tests: Mapping[str, Probe], whole: bool) -> tuple[Node, Node, Node]:
    """Operations and statuses with no example are left out, since Specmatic would make up their
    requests. So is security: the proxy has the credentials.
    """
    copier = _Copier(contract)
    paths: Node = {}
    examples: Node = {}
    for tag, probe in tests.items():
        operation, status = probe.operation, expected_status(probe) or 0
        item, method = paths.setdefault(operation.path, {}), operation.method.lower()
        if method not in item:
            item[method] = copier.request(operation) if whole else _any_request(operation)
        response, status = copier.response(operation, status), STAND_INS.get(status, status)
        item[method].setdefault("responses", {})[str(status)] = response
        body = {"body": "(anyvalue)"} if "content" in response else {}
        examples[tag] = {
            "http-request": _request(probe, whole=whole),
            "http-response": {"status": status, **body},
        }
    return paths, examples, copier.schemas()


def _job(contract: Contract, paths: Node, examples: Node, schemas: Node) -> SpecmaticJob:
    document = {
        "openapi": "3.0.3" if contract.version < "3.1" else "3.1.0",
        "info": {"title": "Contract", "version": "1"},
        "paths": paths,
        "components": {"schemas": schemas},
    }
    files = {f"examples/{tag}.json": {"partial": one} for tag, one in examples.items()}
    encoded = {n: json.dumps(f).encode() for n, f in {"openapi.json": document, **files}.items()}
    # Lenient, or one pattern that it cannot compile would make it refuse the whole contract.
    # Strict, or for an example that it drops it would make up requests, in every combination.
    return SpecmaticJob(encoded, "openapi.json", "examples", ("--lenient", "--strict"))


def _any_request(operation: Operation) -> Node:
    names = PLACEHOLDER.findall(operation.path)
    return {"parameters": [{"name": name, "in": "path", **_TEXT} for name in names]}


def _request(probe: Probe, *, whole: bool) -> Node:
    sent, operation = probe.request, probe.operation
    if not whole:
        path = PLACEHOLDER.sub("any", operation.path)
        return {"method": sent.method, "path": path, "headers": {}}
    path, _, query = sent.target.partition("?")
    named = {(p.location, p.name) for p in operation.parameters}
    request: Node = {
        "method": sent.method,
        "path": "/" + "/".join(path.split("/")[-operation.path.count("/") :]),
        "query": {name: value for name, value in parse_qsl(query) if ("query", name) in named},
        "headers": {name: value for name, value in sent.headers if ("header", name) in named},
    }
    media = json_media_type(operation.body.content) if operation.body else None
    if media and (body := parse_json(sent.body)) is not ABSENT:
        request["body"], request["headers"]["Content-Type"] = body, media
    return request


class _Copier:
    """Copies parts of a contract, with the schemas that they refer to and no others."""

    def __init__(self, contract: Contract) -> None:
        self._contract = contract
        self._names: dict[str, str] = {}
        self._pending: list[str] = []

    def request(self, operation: Operation) -> Node:
        parameters = [self.copy(one.node, "parameter") for one in operation.parameters]
        if operation.body and (content := self._json(operation.body.content)):
            body = {"required": operation.body.required, "content": content}
            return {"parameters": parameters, "requestBody": body}
        return {"parameters": parameters}

    def response(self, operation: Operation, status: int) -> Node:
        spec = operation.response_for(status)
        assert spec
        headers = {
            one.name: self.copy(one.node, "header")
            for name, one in spec.headers.items()
            if name not in FRAMING_HEADERS
        }
        bodiless = operation.method == "HEAD" or status in (204, 304)
        content = {} if bodiless else self._json(spec.content)
        return {"description": "", "headers": headers} | ({"content": content} if content else {})

    def _json(self, content: Mapping[str, Media]) -> Node:
        """Specmatic would demand each media type in a test of its own."""
        name = json_media_type(content)
        return {name: {"schema": self.copy(content[name].schema, "schema")}} if name else {}

    def schemas(self) -> Node:
        schemas = {}
        while self._pending:
            reference = self._pending.pop()
            target = self._contract.resolve({"$ref": reference})
            schemas[self._names[reference]] = self.copy(target, "schema")
        return schemas

    def copy(self, node: Any, kind: str) -> Any:
        if kind != "schema":
            node = self._contract.resolve(node)
        if not isinstance(node, dict):
            return {} if node is True else node
        if "$ref" in node and "properties" in node and self._contract.version >= "3.1":
            own = {key: value for key, value in node.items() if key != "$ref"}
            node = {"allOf": [{"$ref": node["$ref"]}, own]}  # or it would ignore the reference
        out: Node = {}
        for key, value in node.items():
            if key in _LEFT_OUT or key.startswith("x-"):
                continue
            shape, inner = PARTS.get(kind, {}).get(key, ("", ""))
            if key == "$ref":
                out[key] = self._named(value)
            elif shape == "map":
                out[key] = {name: self.copy(part, inner) for name, part in value.items()}
            elif shape == "list":
                out[key] = [self.copy(part, inner) for part in value]
            else:
                out[key] = self.copy(value, inner) if shape and isinstance(value, dict) else value
        return out

    def _named(self, reference: str) -> str:
        if reference not in self._names:
            name = reference.removeprefix("#/components/schemas/")
            self._names[reference] = name if name.isidentifier() else f"Part-{len(self._names)}"
            self._pending.append(reference)
        return f"#/components/schemas/{self._names[reference]}"
