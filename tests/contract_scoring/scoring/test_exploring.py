"""Services with no examples, whose habits could be mistaken for drift."""

import pytest
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from contract_scoring.scoring import prepare, score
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
    battery = prepare(depot.contract, depot.contract, (), depot.credentials)
    assert classes(score(battery, live(depot.make_app("d3_one_way_action")))) == {"D3"}
