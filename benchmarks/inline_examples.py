"""A contract with its example files written into it, which is where Schemathesis looks for them."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from contract_scoring.contract import Contract
from contract_scoring.examples import Example
from contract_scoring.judging.call import ABSENT, Upload, leaves, place_of, read_call
from contract_scoring.judging.judge import is_served
from contract_scoring.probing.plan import example_probe


def with_inline_examples(
    contract: Contract, examples: Sequence[Example], credentials: Mapping[str, str]
) -> dict[str, Any]:
    """The examples that succeed. An uploaded file has no inline form, so that body is left out."""
    document: dict[str, Any] = json.loads(json.dumps(contract.document))
    for number, example in enumerate(one for one in examples if is_served(one.status)):
        probe = example_probe(contract, example, credentials)
        operation, name = probe.operation, f"example-{number}"
        call = read_call(contract, operation, probe.request)
        item = document["paths"][operation.path]
        written = item[operation.method.lower()]
        declared = [*item.get("parameters", ()), *written.get("parameters", ())]
        own = {(one["in"], one["name"]): one for one in (_own(document, p) for p in declared)}
        written["parameters"] = list(own.values())
        for parameter in operation.parameters:
            if (value := call.at(place_of(parameter))) is not ABSENT:
                for key in (
                    k
                    for k in own
                    if (k[0], k[1].lower()) == (parameter.location, parameter.name.lower())
                ):
                    _add(next(iter(own[key].get("content", {}).values()), own[key]), name, value)
        body = call.at(("body",))
        if body is not ABSENT and not any(isinstance(v, Upload) for _, v in leaves(body)):
            written["requestBody"] = _own(document, written["requestBody"])
            _add(written["requestBody"]["content"][call.media_type.partition(";")[0]], name, body)
    return document


def _own(document: dict[str, Any], node: dict[str, Any]) -> dict[str, Any]:
    """A copy, of what it refers to if it is a reference."""
    if "$ref" in node:
        steps, node = node["$ref"].split("/")[1:], document
        for step in steps:
            node = node[step]
    return dict(json.loads(json.dumps(node)))


def _add(holder: dict[str, Any], name: str, value: Any) -> None:
    holder.pop("example", None)
    holder.setdefault("examples", {})[name] = {"value": value}
