"""What makes a violation the same one in two runs, whose ids and times differ."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from contract_scoring.contract import Contract, ResponseSpec, media_for
from contract_scoring.exchange import Exchange, header
from contract_scoring.judging.call import ABSENT, is_json, parse_json
from contract_scoring.judging.judge import STATUS, Violation, is_served
from contract_scoring.judging.mismatches import request_mismatches, response_mismatches
from contract_scoring.probing.observations import Observation
from contract_scoring.verdict import DriftClass, Fingerprint

_WORDED_BY_KIND = ("enum", "const", "media-type", "syntax")  # their messages hold nothing volatile
_JSON_TYPES = {'"': "string", "{": "object", "[": "array", "n": "null", "t": "bool", "f": "bool"}


class Fingerprinter:
    def __init__(self, contract: Contract) -> None:
        self._fields = _known_fields(contract)

    def __call__(self, seen: Observation, violation: Violation) -> Fingerprint:
        details = [_kind(violation)]
        if violation.location == STATUS or violation.drift_class == "D4":
            details.insert(0, str(seen.status))
        location, detail = self._steady(violation.location), " ".join(filter(None, details))
        return Fingerprint(
            operation=violation.operation,
            drift_class=violation.drift_class,
            location=location,
            rule=violation.rule,
            detail=detail,
        )

    def _steady(self, location: str) -> str:
        """The keys of a map are data, and may be ids. A last step may be an undocumented field."""
        root, *steps = location.split(".")
        if not root.startswith("body"):
            return location
        for index, step in enumerate(steps):
            name = step.partition("[")[0]
            is_wordlike = not re.search(r"^\d|\d.*\d.*\d", name)
            if name not in self._fields and not (index == len(steps) - 1 and is_wordlike):
                steps[index] = "*" + step.removeprefix(name)
        return ".".join([root, *steps])


def hidden_violations(contract: Contract, seen: Observation) -> list[Violation]:
    """What the judge stopped short of. A wrong status or media type must not hide a wrong body."""
    stops = (v for v in seen.violations if v.drift_class in ("D1", "D5") or v.rule == "media-type")
    operation, status = seen.probe.operation, seen.status
    if status is None or not any(stops):
        return []
    drift_class: DriftClass = "D2" if status < 400 else "D4"
    spec, faults = operation.response_for(status), []
    if is_served(status):
        successes = [one for key, one in operation.responses.items() if key.startswith("2")]
        spec = spec or (successes[0] if len(successes) == 1 else None)
        faults = request_mismatches(contract, operation, seen.exchange.request)
    if faults:
        prefix = f"answered {status} to a forbidden request: "
        drift_class, faults = "D3", [f._replace(message=prefix + f.message) for f in faults]
    elif spec:
        faults = response_mismatches(contract, spec, _as_documented(seen.exchange, spec))
    return [
        Violation(
            drift_class=drift_class,
            operation=operation.key,
            cause=f"{fault.location} {fault.rule}",
            **fault._asdict(),
        )
        for fault in dict.fromkeys(faults)
    ]


def _as_documented(exchange: Exchange, spec: ResponseSpec) -> Exchange:
    """With the JSON media type of the contract in place of the service's own."""
    response = exchange.response
    sent = header(response.headers, "content-type") or ""
    documented = next(filter(is_json, spec.content), None)
    if not documented or media_for(spec.content, sent) or parse_json(response.body) is ABSENT:
        return exchange
    headers = (("content-type", documented), *response.headers)
    return Exchange(exchange.request, replace(response, headers=headers))


def _kind(violation: Violation) -> str:
    said = violation.message.partition(f"{violation.location}: ")[2]
    if violation.drift_class not in ("D2", "D4"):
        return ""
    if violation.rule == "type":  # the message starts with the value
        return _JSON_TYPES.get(said[:1], "number")
    return said if violation.rule in _WORDED_BY_KIND else ""


@lru_cache(maxsize=32)
def _known_fields(contract: Contract) -> frozenset[str]:
    return frozenset(_field_names(contract.document))


def _field_names(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        if isinstance(node.get("properties"), dict):
            yield from node["properties"]
        node = list(node.values())
    for inner in node if isinstance(node, list) else ():
        yield from _field_names(inner)
