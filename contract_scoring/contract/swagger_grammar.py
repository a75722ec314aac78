"""The shape of a Swagger 2.0 document, where it differs from that of OpenAPI 3."""

from contract_scoring.contract.grammar import PARTS, Flaws, Parts, flaws, misspelling
from contract_scoring.contract.pointers import Node

# collectionFormat -> style and explode. OpenAPI 3 has no style for tabs.
COLLECTION_FORMATS = {
    "csv": ("form", False),
    "ssv": ("spaceDelimited", False),
    "tsv": ("tabDelimited", False),
    "pipes": ("pipeDelimited", False),
    "multi": ("form", True),
}
# Many contracts mix in parts of OpenAPI 3, and mean them.
SWAGGER_PARTS: Parts = PARTS | {
    "contract": PARTS["contract"]
    | {
        "definitions": ("map", "schema"),
        "parameters": ("map", "parameter"),
        "responses": ("map", "response"),
        "securityDefinitions": ("map", "security scheme"),
    },
    "response": PARTS["response"] | {"schema": ("one", "schema")},
    "parameter": PARTS["parameter"] | {"items": ("one", "schema")},
    "header": PARTS["header"] | {"items": ("one", "schema")},
}
_CHOICES = {
    "in": ("query", "header", "path", "formData", "body", "cookie"),
    "collectionFormat": tuple(COLLECTION_FORMATS),
}
_FIELDS = {
    "contract": ("definitions", "securityDefinitions", "basePath", "consumes", "produces"),
    "operation": ("consumes", "produces"),
    "response": ("schema",),
}


def swagger_flaws(kind: str, node: Node) -> Flaws:
    """What would derail the upgrade. The upgraded document is checked again as OpenAPI 3."""
    valued = kind in ("parameter", "header")
    yield from (flaw for flaw in flaws(kind, node) if not (valued and flaw[0] == "in"))
    for name, value in node.items():
        if valued and name in _CHOICES and value not in _CHOICES[name]:
            yield name, f'"{name}" is {value!r:.60}; make it one of {", ".join(_CHOICES[name])}'
        elif kind in ("contract", "operation") and name in ("consumes", "produces"):
            if not all(isinstance(one, str) for one in media_types(node, name)):
                yield name, f'"{name}" is {value!r:.60}; make it a list of media types'
        elif kind in _FIELDS:
            yield from misspelling(name, _FIELDS[kind])


def media_types(node: Node, field: str) -> list[str]:
    value = node.get(field) or []
    return value if isinstance(value, list) else [value]


def respell_schema(schema: Node) -> None:
    """Rewrites one schema's own keywords as OpenAPI 3 spells them."""
    if schema.get("type") == "file":
        schema.update(type="string", format="binary")
    if "x-nullable" in schema:
        schema["nullable"] = schema.pop("x-nullable")
    if isinstance(schema.get("discriminator"), str):
        schema["discriminator"] = {"propertyName": schema["discriminator"]}
    if isinstance(schema.get("items"), list):
        schema["prefixItems"] = schema["items"]
        schema["items"] = schema.pop("additionalItems", {})
