"""Small contracts, written as Python values."""

import json

from contract_scoring.contract import parse_contract


def parse(text, **others):
    files = {"openapi.yaml": text} | others
    return parse_contract({name: body.encode() for name, body in files.items()}, "openapi.yaml")


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def content(schema):
    return {"content": {"application/json": {"schema": schema}}}


def contract_of(paths, version="3.1.0", **root):
    return parse(json.dumps({"openapi": version, "paths": paths} | root))


def carrying(schema, direction, version="3.1.0", **schemas):
    """A contract whose one operation takes or gives the schema."""
    parts = {
        "request": {"requestBody": content(schema), "responses": {"204": {}}},
        "response": {"responses": {"200": content(schema)}},
    }
    return contract_of({"/a": {"post": parts[direction]}}, version, components={"schemas": schemas})


def carried(contract):
    operation = contract.operations["POST /a"]
    return (operation.body or operation.responses["200"]).content["application/json"].schema
