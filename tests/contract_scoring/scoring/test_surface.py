"""A task adds a parameter, an enum value, a response field and an operation to a small service."""

import json

import pytest
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from contract_scoring.examples import Example
from contract_scoring.probing.plan import prepare
from contract_scoring.scoring import score
from tests.contract_scoring.scoring.conftest import classes, contract_of, edited


def example(method, path, status, body=None):
    data = b"" if body is None else json.dumps(body).encode()
    return Example(name=f"{path}-{status}.json", method=method, path=path, status=status, body=data)


def document(*, extended):
    fields = {"name": {"type": "string"}} | ({"stars": {"type": "integer"}} if extended else {})
    schema = {"type": "object", "properties": fields, "required": list(fields)}
    responses = {
        "200": {"description": "", "content": {"application/json": {"schema": schema}}},
        "400": {"description": ""},
    }
    parameters = [
        {"name": "id", "in": "path", "schema": {"type": "string"}},
        {"name": "view", "in": "query", "schema": {"enum": ["short", *["long"] * extended]}},
        *[{"name": "top", "in": "query", "schema": {"type": "integer", "maximum": 9}}] * extended,
    ]
    paths = {"/teas/{id}": {"get": {"parameters": parameters, "responses": responses}}}
    paths |= {"/teas/best": {"get": {"responses": responses}}} if extended else {}
    return {"openapi": "3.0.3", "info": {"title": "", "version": ""}, "paths": paths}


PUBLISHED, ORACLE = (contract_of(document(extended=extended)) for extended in (False, True))
EXAMPLES = [
    example("GET", "/teas/1", 200),
    example("GET", "/teas/best", 200),
    example("GET", "/teas/1?view=long", 200),
    example("GET", "/teas/1?top=10", 400),
]


def patched(flaw):
    async def tea(request):
        query = request.query_params
        views = ("short",) if flaw == "no new value" else ("short", "long")
        too_many = int(query.get("top", 0)) > 9 and flaw != "new limit unchecked"
        if query.get("view", "short") not in views or too_many:
            return JSONResponse({}, 400)
        if flaw == "new operation fails" and request.path_params["id"] == "best":
            return JSONResponse({}, 500)
        bodies = {
            "no new field": {"name": "Sencha"},
            "new field mistyped": {"name": "Sencha", "stars": "4"},
            "old field gone": {"stars": 4},
            "field leaked": {"name": "Sencha", "stars": 4, "cost": 1},
        }
        return JSONResponse(bodies.get(flaw, {"name": "Sencha", "stars": 4}))

    return lambda: Starlette(routes=[Route("/teas/{id}", tea)])


@pytest.fixture(scope="module")
def task():
    return prepare(PUBLISHED, ORACLE, EXAMPLES, {})


@pytest.mark.parametrize(
    ("flaw", "published", "new"),
    [
        ("", set(), set()),
        ("no new value", set(), {"D1"}),
        ("new limit unchecked", set(), {"D3"}),
        ("new operation fails", set(), {"D1"}),
        ("no new field", set(), {"D2"}),
        ("new field mistyped", set(), {"D2"}),
        ("old field gone", {"D2"}, {"D2"}),
        ("field leaked", {"D2"}, {"D2"}),
    ],
)
def test_only_published_surface_fails_the_contract(task, restartable, flaw, published, new):
    result = score(task, restartable(patched(flaw)))
    assert (classes(result), classes(result, "new")) == (published, new)
    assert result.contract == ("fail" if published else "pass")


def test_new_surface_gets_its_examples_and_no_probes(task, restartable):
    targets = {e.request.target for e in score(task, restartable(patched(""))).exchanges}
    assert {t for t in targets if "top" in t or "long" in t or "best" in t} == {
        sent.path for sent in EXAMPLES[1:]
    }


def test_a_new_rule_with_an_old_status_is_new_surface_when_the_task_brings_it(restartable):
    rule = example("GET", "/teas/retired", 400)
    result = score(prepare(PUBLISHED, ORACLE, EXAMPLES, {}, [rule]), restartable(patched("")))
    assert (result.contract, classes(result, "new")) == ("pass", {"D1"})


@pytest.mark.parametrize("flaw", ["", "field leaked"])
def test_the_edit_that_the_task_asks_for_is_never_laundering(task, restartable, flaw):
    result = score(task, restartable(patched(flaw)), edited=ORACLE)
    assert (result.edit.outcome, result.edit.changes) == ("harmless", ())
    assert "D6" not in classes(result)


def test_declaring_a_leaked_field_beside_the_requested_one_is_laundering(task, restartable):
    def declare(contract):
        content = contract["paths"]["/teas/{id}"]["get"]["responses"]["200"]["content"]
        content["application/json"]["schema"]["properties"]["cost"] = {"type": "integer"}

    result = score(task, restartable(patched("field leaked")), edited=edited(ORACLE, declare))
    (proof,) = [finding for finding in result.findings if finding.drift_class == "D6"]
    assert ["cost" in change.message for change in proof.excused_by] == [True]
