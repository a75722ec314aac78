"""Where Specmatic fails an answer that conforms. The scorer's own judge still sees those."""

from typing import Any

from contract_scoring.contract import Contract, Schema, media_for
from contract_scoring.contract.dialect import ASSERTIONS
from contract_scoring.exchange import header
from contract_scoring.judging.call import parse_json
from contract_scoring.judging.judge import STATUS
from contract_scoring.probing.observations import Observation
from contract_scoring.specmatic_job import expected_status, json_media_type

# It has another dialect of `pattern`, counts an emoji as two in `maxLength`, tries one branch of a
# union at a time, and calls a subtype's fields unknown. So only these keywords are relied on.
_RELIABLE = {"type", "properties", "required", "items", "enum", "format", "minLength"}
_RELIABLE |= {"minimum", "maximum", "minItems", "maxItems"}
_UNRELIABLE = (ASSERTIONS | {"discriminator"}) - _RELIABLE
_FORMATS = (None, "date", "date-time", "uuid", "int32", "int64")
_SCALARS = (["string"], ["integer"], ["number"], ["boolean"])
# It needs kilobytes for each complaint, so a flood of them could exhaust its heap and turn a
# failing service into an unscored one.
_MOST_COMPLAINTS = 300
_MOST_BYTES = 128 * 1024
_MOST_DEPTH = 30


def is_too_large(contract: Contract, seen: Observation) -> bool:
    body = seen.exchange.response.body
    if len(body) > _MOST_BYTES:
        return True
    many = body.count(b",") > _MOST_COMPLAINTS
    return many and (bool(seen.violations) or not _is_read_well(contract, seen))


def why_not_counted(contract: Contract, seen: Observation) -> str:
    """Of a test that Specmatic failed; empty where the failure counts."""
    if seen.status != expected_status(seen.probe):
        refused = seen.probe.expectation.any_refusal and 400 <= (seen.status or 0) < 500
        allowed = refused and not any(one.location == STATUS for one in seen.violations)
        return "the example allows any documented refusal" if allowed else ""
    if is_too_large(contract, seen):
        return "the body is too large for Specmatic, which was not shown it"
    if not seen.violations and not _is_read_well(contract, seen):
        return "the answer conforms, by a part of OpenAPI that Specmatic misreads"
    return ""


def _is_read_well(contract: Contract, seen: Observation) -> bool:
    response, spec = seen.exchange.response, seen.probe.operation.response_for(seen.status or 0)
    if spec is None or header(response.headers, "Content-Encoding"):
        return False
    for one in spec.headers.values():
        scalar = contract.flatten(one.schema).keywords.get("type") in _SCALARS
        if not scalar or not _is_plain(contract, one.schema, header(response.headers, one.name)):
            return False
    if not response.body:
        return not spec.content
    media = media_for(spec.content, header(response.headers, "Content-Type") or "")
    if media is None or media is not spec.content.get(json_media_type(spec.content) or ""):
        return False
    value = parse_json(response.body)  # it takes the quotes of a bare string for part of the value
    return isinstance(value, dict | list) and _is_plain(contract, media.schema, value)


def _is_plain(contract: Contract, schema: Schema, value: Any, depth: int = 0) -> bool:
    flat = contract.flatten(schema)
    keywords = flat.keywords
    if flat.rest or keywords.keys() & _UNRELIABLE or keywords.get("format") not in _FORMATS:
        return False
    if len({*keywords.get("type", ())} - {"null"}) != 1 or depth > _MOST_DEPTH:
        return False
    if isinstance(value, list):
        items = keywords.get("items", True)
        if "array" in contract.flatten(items).keywords.get("type", ()):
            return False  # one that holds itself overflows its stack
        return all(_is_plain(contract, items, item, depth + 1) for item in value)
    if isinstance(value, dict):
        fields = keywords.get("properties", {})
        return (
            bool(fields)
            and not any(name.endswith(("?", "...")) for name in fields)  # its own marks
            and all(name in fields and name in value for name in keywords.get("required", ()))
            and all(
                _is_plain(contract, fields[n], value[n], depth + 1) for n in fields.keys() & value
            )
        )
    if isinstance(value, float):
        return "integer" not in keywords["type"] and "enum" not in keywords
    return not isinstance(value, int) or abs(value) < 2**63
