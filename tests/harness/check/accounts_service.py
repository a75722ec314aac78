"""A service with logins, roles and a generated contract, whose faults are switched on by name."""

import base64
import time
import uuid
from typing import Annotated

from fastapi import Body, Depends, FastAPI, Header, HTTPException
from fastapi.security import (
    HTTPAuthorizationCredentials,
    HTTPBasic,
    HTTPBasicCredentials,
    HTTPBearer,
)
from pydantic import BaseModel, create_model

FAULTS = ()
PASSWORDS = {"ana": "secret", "ben": "other"}


class Credentials(BaseModel):
    name: str
    password: str


def make_app(faults=FAULTS):
    app, tokens, disabled, late = FastAPI(), {}, set(), {"GET", "POST"}
    app.state.calls = calls = []

    def caller(given: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]):
        name, uses = tokens.get(given.credentials, (None, 0))
        if name is None or name in disabled or ("short tokens" in faults and uses > 5):
            raise HTTPException(403 if "403" in faults else 401)
        tokens[given.credentials] = name, uses + 1
        return name

    def be_late(method):
        if "late" in faults and method in late:
            late.remove(method)
            time.sleep(1.5)

    Caller = Annotated[str, Depends(caller)]
    fields = {"title" if "renamed" in faults else "name": (str, "x")}
    fields |= {"colour": (str, "red")} if "colour" in faults else {}
    Profile = create_model("Profile", **{name: (kind, ...) for name, (kind, _) in fields.items()})
    profile = {name: value for name, (_, value) in fields.items()}

    @app.post("/sessions", responses={401: {}, 400: {}})
    def log_in(body: Credentials) -> dict[str, dict[str, str]]:
        if PASSWORDS.get(body.name) != body.password or body.name in disabled:
            raise HTTPException(401)
        tokens[token := base64.b64encode(uuid.uuid4().bytes).decode()] = body.name, 0
        return {"data": {"accessToken": token}}

    @app.get("/me")
    def me(_: Caller, tenant: Annotated[str, Header(include_in_schema=False)] = "") -> Profile:
        be_late("GET")
        if "tenant" in faults and tenant != "north":
            raise HTTPException(401)
        return profile

    if "sorting" in faults:

        @app.get("/users")
        def sorted_users(name: Caller, descending: bool = False) -> list[str]:
            return users(name) if not (descending and "sorting fails" in faults) else 1 / 0

    else:

        @app.get("/users")
        def plain_users(name: Caller) -> list[str]:
            return users(name)

    def users(name):
        if name != "ana" and "open to all" not in faults:
            raise HTTPException(403)
        return sorted(PASSWORDS)

    @app.post("/visits", status_code=204)
    def visit(name: Caller) -> None:
        be_late("POST")
        disabled.update([name] if "visit disables" in faults else [])

    if "closing" in faults:

        @app.post("/closure", status_code=204)
        def close(name: Caller) -> None:
            calls.append("closure")
            disabled.add(name)

    @app.delete("/sessions", status_code=204)
    def log_out(_: Caller) -> None:
        tokens.clear()

    if "stats" in faults:

        @app.get("/stats", responses={400: {}})
        def stats(_: Caller) -> int:
            if "stats refuse" in faults:
                raise HTTPException(400)
            return 1 / 0 if "stats fail" in faults else 2

    @app.delete("/trash")
    def empty(_: Caller) -> Profile:
        return profile

    return app


def make_basic_app():
    """Its one user can change their password."""
    app, state = FastAPI(), {"password": "secret"}

    def caller(given: Annotated[HTTPBasicCredentials, Depends(HTTPBasic())]):
        if given.password != state["password"]:
            raise HTTPException(401)

    @app.get("/me", dependencies=[Depends(caller)])
    def me() -> str:
        return state["password"]

    @app.put("/me", dependencies=[Depends(caller)])
    def change(password: Annotated[str, Body(embed=True, pattern="^[ -~]{1,20}$")]) -> None:
        state["password"] = password

    return app


app = make_app(FAULTS)
