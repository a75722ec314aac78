"""Services with few examples or none, whose habits could be mistaken for drift."""

import json
from itertools import count
from typing import Literal

import pytest
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from contract_scoring.examples import parse_examples
from contract_scoring.probing.plan import prepare
from contract_scoring.scoring import score
from tests.contract_scoring.scoring.conftest import classes, contract_of

USER = {
    "type": "object",
    "required": ["login", "age"],
    "properties": {"login": {"type": "string"}, "age": {"type": "integer", "maximum": 99}},
}
KEY = {"name": "Idempotency-Key", "in": "header", "required": True, "schema": {"type": "string"}}
CREATE = {
    "parameters": [KEY],
    "requestBody": {
        "content": {"application/json": {"schema": USER, "example": {"login": "ada", "age": 36}}}
    },
    "responses": {status: {"description": ""} for status in ("201", "400", "409")},
}
CONTRACT = contract_of(
    {"openapi": "3.1.0", "info": {"title": "", "version": ""}, "paths": {"/u": {"post": CREATE}}}
)


def users(oldest):
    """It already holds the contract's example, cannot delete, and replays a known key."""
    logins, keys = {"ada"}, set()

    async def create(request):
        if (key := request.headers.get("idempotency-key")) in keys:
            return JSONResponse({}, 201)
        try:
            user = await request.json()
            fits = type(user["login"]) is str and type(user["age"]) is int and user["age"] <= oldest
        except (ValueError, LookupError, TypeError):
            fits = False
        if not fits or not key:
            return JSONResponse({}, 400)
        if user["login"] in logins or len(user["login"]) != 3:
            return JSONResponse({}, 409)
        logins.add(user["login"])
        keys.add(key)
        return JSONResponse({}, 201)

    return Starlette(routes=[Route("/u", create, methods=["POST"])])


@pytest.mark.parametrize(("oldest", "found"), [(99, set()), (200, {"D3"})])
def test_unique_and_idempotency_keys_neither_hide_nor_invent_drift(live, oldest, found):
    result = score(prepare(CONTRACT, CONTRACT, (), {}), live(users(oldest)))
    assert (classes(result), result.coverage.missed_operations) == (found, ())
    assert "POST /u body.age maximum" in result.coverage.constraints


def test_an_action_that_succeeds_once_is_probed_before_it_is_spent(depot, live):
    probe_plan = prepare(depot.contract, depot.contract, (), depot.credentials)
    assert classes(score(probe_plan, live(depot.make_app("d3_one_way_action")))) == {"D3"}


class Note(BaseModel, strict=True):
    kind: Literal["memo", "todo"]


def notes(fault="", stock_errors=False):
    """It starts empty. A draft is made only by PUT, and cannot become a todo."""
    app, posted, drafts = FastAPI(), [], {}
    refusals = {status: {"description": ""} for status in (400, 404)}

    def shown(note, where):
        return {"kind": 1} if fault == where else note.model_dump()

    def refuse(field="kind"):
        return JSONResponse({"kind": "error"} if stock_errors else f"{field} is invalid", 400)

    @app.exception_handler(RequestValidationError)
    def invalid(_, error):
        return refuse(error.errors()[0]["loc"][-1])

    @app.get("/notes", response_model=list[Note])
    def read_all():
        return JSONResponse([shown(note, "list") for note in posted])

    @app.post("/notes", responses=refusals)
    def create(note: Note):
        return refuse() if fault == "enum" and note.kind == "todo" else posted.append(note)

    @app.get("/drafts/{name}", response_model=Note, responses=refusals)
    def read(name: str):
        if name not in drafts:
            return JSONResponse({}, 404)
        return JSONResponse(shown(drafts[name], "draft"))

    @app.put("/drafts/{name}", responses=refusals)
    def put(name: str, note: Note):
        return refuse() if note.kind == "todo" else drafts.update({name: note})

    return app


@pytest.mark.parametrize(
    ("fault", "found"),
    [
        ("", set()),
        ("list", {("D2", "GET /notes")}),
        ("draft", {("D2", "GET /drafts/{name}")}),
        ("enum", {("D1", "POST /notes")}),
    ],
)
def test_a_service_that_starts_empty_is_judged_on_what_was_written_to_it(live, fault, found):
    contract = contract_of(notes().openapi())
    result = score(prepare(contract, contract, (), {}), live(notes(fault)))
    assert {(f.drift_class, f.operation) for f in result.findings} == found
    assert result.coverage.missed_operations == ()


def test_a_stock_error_that_holds_a_fields_name_does_not_prove_stricter_validation(live):
    contract = contract_of(notes().openapi())
    result = score(prepare(contract, contract, (), {}), live(notes("enum", stock_errors=True)))
    assert result.contract == "pass"
    assert "POST /notes body.kind enum todo: answered 400" in result.coverage.missed_constraints


def test_an_example_of_creating_leaves_a_record_for_operations_that_have_none(live):
    app, held, ids = FastAPI(), set(), count(100)

    @app.post("/notes", status_code=201)
    def create() -> dict[str, int]:
        held.add(key := next(ids))
        return {"id": key}

    @app.get("/notes/{key}")
    def read(key: int):
        return JSONResponse({}, 200 if key in held else 404)

    @app.delete("/notes/{key}")
    def delete(key: int):
        return held.remove(key) if key in held else JSONResponse({}, 404)

    example = {
        "http-request": {"method": "POST", "path": "/notes"},
        "http-response": {"status": 201},
    }
    examples = parse_examples({"create.json": json.dumps(example).encode()})
    contract = contract_of(app.openapi())
    result = score(prepare(contract, contract, examples, {}), live(app))
    assert (result.contract, result.coverage.missed_operations, held) == ("pass", (), set())
