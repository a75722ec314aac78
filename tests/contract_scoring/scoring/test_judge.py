import json

import pytest

from contract_scoring.exchange import Exchange, Request, Response
from contract_scoring.judging.judge import Expectation, judge
from tests.contract_scoring.scoring.conftest import contract_of


def answer(schema):
    return {"description": "", "content": {"application/json": {"schema": schema}}}


def fields(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


ERROR = answer(fields(why={"type": "string"}))
CAT, DOG = fields(purrs={"type": "boolean"}), fields(barks={"type": "boolean"})
CONTRACT = contract_of(
    {
        "openapi": "3.0.3",
        "info": {"title": "", "version": ""},
        "components": {"securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
        "paths": {
            "/pets/{id}": {
                "parameters": [{"name": "id", "in": "path", "schema": {"type": "integer"}}],
                "get": {
                    "parameters": [
                        {"name": "all", "in": "query", "schema": {"type": "boolean"}},
                        {
                            "name": "n",
                            "in": "query",
                            "explode": False,
                            "schema": {"type": "array", "items": {"type": "integer"}},
                        },
                    ],
                    "responses": {"200": answer({"oneOf": [CAT, DOG]}), "4XX": ERROR},
                },
                "put": {
                    "security": [{"key": []}],
                    "requestBody": answer(fields(age={"type": "integer", "minimum": 0})),
                    "responses": {
                        "200": answer({"type": "object"}),
                        **dict.fromkeys(("400", "401", "409"), ERROR),
                    },
                },
            }
        },
    }
)
JSON = (("Content-Type", "application/json"),)
WHY = {"why": "no"}


def get(target="/pets/1"):
    return Request("GET", target)


def put(age=1, key=True):
    headers = JSON + (("Authorization", "Bearer k"),) * key
    return Request("PUT", "/pets/1", headers, json.dumps({"age": age}).encode())


@pytest.mark.parametrize(
    ("request_", "status", "body", "known", "expected"),
    [
        (get(), 200, {"purrs": True}, {}, []),
        (get("/pets/1?all=true&n=1,2&other=x"), 200, {"purrs": True}, {}, []),
        (get(), 200, {"purrs": True, "age": 1}, {}, ["D2 undocumented-field"]),
        (get(), 200, {"age": 1}, {}, ["D2 oneOf"]),
        (get(), 200, float("nan"), {}, ["D2 syntax"]),
        (get("/pets/1?n=1,x"), 200, "ignored", {}, ["D3 type"]),
        (get(), 418, WHY, {}, []),
        (get(), 418, {}, {}, ["D4 required"]),
        (get(), 404, WHY | {"more": 1}, {}, []),
        (get(), 404, WHY | {"more": 1}, {"status": 404}, ["D4 undocumented-field"]),
        (get("/pets/x"), 404, "the router's own page", {}, []),
        (get("/pets/x"), 404, "the router's own page", {"outcome": "declined"}, ["D4 type"]),
        (get(), 200, None, {"status": 404}, ["D1 wrong-status"]),
        (get(), 500, WHY, {}, ["D1 undocumented-status", "D1 server-error"]),
        (get(), None, None, {}, ["D1 no-answer"]),
        (get(), 401, WHY, {}, []),
        (get(), 401, WHY, {"status": 200}, ["D5 demanded"]),
        (put(), 200, {"anything": 1}, {}, []),
        (put(), 400, WHY, {}, []),
        (put(), 404, WHY, {}, []),
        (put(), 400, WHY, {"outcome": "served"}, ["D1 valid-refused"]),
        (put(-1), 200, {}, {}, ["D3 minimum"]),
        (put(-1), 409, WHY, {}, []),
        (put(-1), 409, WHY, {"outcome": "refused"}, ["D1 unrelated-refusal"]),
        (put(-1), 422, {}, {}, ["D1 undocumented-status"]),
        (put(-1, key=False), 201, {}, {}, ["D5 served"]),
        (put(), 200, {}, {"credentials": "wrong"}, ["D5 served"]),
        (put(key=False), 403, WHY, {}, ["D5 undocumented-refusal"]),
        (put(key=False), 401, {}, {}, ["D4 required"]),
    ],
)
def test_an_exchange_is_classed_by_the_first_rule_that_fits(
    request_, status, body, known, expected
):
    exchange = Exchange(request_, Response(status, JSON, json.dumps(body).encode()))
    violations = judge(CONTRACT, exchange, Expectation(**known))
    assert [f"{v.drift_class} {v.rule}" for v in violations] == expected


@pytest.mark.parametrize(
    ("value", "said"),
    [({"n": 9}, "at n, 9 is greater than the maximum of 5"), (1, '1 is not of type "object"')],
)
def test_a_value_that_may_be_null_is_faulted_for_its_own_rule(value, said):
    schema = {"anyOf": [{"type": "object", "properties": {"n": {"maximum": 5}}}, {"type": "null"}]}
    contract = contract_of({"openapi": "3.1.0", "info": {"title": "", "version": ""}, "paths": {}})
    (error,) = contract.errors(schema, value, "request")
    assert (error.keyword, error.message) == ("anyOf", said)
