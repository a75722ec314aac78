"""Contracts of a single operation, in few words."""

import json

from contract_scoring.contract import parse_contract

TEXT, INTEGER, FILE = (
    {"type": "string"},
    {"type": "integer"},
    {"type": "string", "format": "binary"},
)
MULTIPART, FORM = "multipart/form-data", "application/x-www-form-urlencoded"


def array(items, **keywords):
    return {"type": "array", "items": items, **keywords}


def fields(*required, **properties):
    return {"type": "object", "required": list(required), "properties": properties}


def body(schema, media_type="application/json", **encoding):
    content = {media_type: {"schema": schema, "encoding": encoding}}
    return {"requestBody": {"required": True, "content": content}}


def parameter(schema, where="query", **keywords):
    described = {} if "content" in keywords else {"schema": schema}
    return {"parameters": [{"name": "p", "in": where, "required": True, **described, **keywords}]}


def statuses(*codes):
    return {"responses": {str(code): {"description": ""} for code in codes}}


def one_operation(*pieces, method="post", schemas=None, version="3.1.0"):
    operation = statuses(200, 400) | {key: v for piece in pieces for key, v in piece.items()}
    in_path = any(one["in"] == "path" for one in operation.get("parameters", ()))
    document = {
        "openapi": version,
        "info": {"title": "", "version": ""},
        "paths": {"/x/{p}" if in_path else "/x": {method: operation}},
        "components": {
            "schemas": schemas or {},
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }
    contract = parse_contract({"c.json": json.dumps(document).encode()}, "c.json")
    return contract, next(iter(contract.operations.values()))
