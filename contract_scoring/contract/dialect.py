"""One schema's own keywords, in JSON Schema 2020-12 whichever way they were spelled."""

from typing import Literal

from contract_scoring.contract.grammar import SUBSCHEMAS
from contract_scoring.contract.pointers import Node, Schema

Direction = Literal["request", "response"]

# The flag of a property that does not travel in this direction.
ABSENT_FLAG: dict[Direction, str] = {"request": "readOnly", "response": "writeOnly"}
LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
FLAGS = ("nullable", "readOnly", "writeOnly", "uniqueItems")
UNEVALUATED = ("unevaluatedProperties", "unevaluatedItems")
ASSERTIONS = frozenset(
    {"type", "enum", "const", "required", "dependentRequired", "multipleOf", "pattern", "format"}
    | {"minContains", "maxContains", "uniqueItems", *LOWER_BOUNDS, *UPPER_BOUNDS, *SUBSCHEMAS}
)
INTEGER_FORMATS = {"int32": 2**31, "int64": 2**63}  # from minus this to just under it


def own_keywords(schema: Schema, version: str) -> Node:
    """`type` becomes a list, and `nullable` stays: null is allowed whatever the rest says."""
    if isinstance(schema, bool):
        return {} if schema else {"type": []}
    if "$ref" in schema and version.startswith("3.0"):
        # 3.0 ignores a $ref's siblings, but whoever writes these three there means them.
        schema = {key: schema[key] for key in ("$ref", *FLAGS[:3]) if key in schema}
    keywords = {key: value for key, value in schema.items() if key not in FLAGS or value}
    if "type" in keywords:
        names = keywords["type"] if isinstance(keywords["type"], list) else [keywords["type"]]
        keywords["type"] = list(dict.fromkeys(name or "null" for name in names))
    for bound, exclusive in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        flagged = isinstance(keywords.get(exclusive), bool) and keywords.pop(exclusive)
        if flagged and bound in keywords:
            keywords[exclusive] = keywords.pop(bound)
    if "required" in keywords:
        names = keywords.pop("required")
        if names and isinstance(names, list):
            keywords["required"] = list(dict.fromkeys(names))
    for combinator in ("allOf", "anyOf", "oneOf", "prefixItems"):
        if keywords.get(combinator) == []:
            del keywords[combinator]
    return keywords
