"""What every route shares."""

import os
import secrets
from typing import Annotated

from fastapi import Header, HTTPException, Path
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException as Refusal

from app import db
from app.schemas import MAX_ID

KEY = os.environ.get("STOCKROOM_KEY", "workshop-dev-key")

Id = Annotated[int, Path(ge=1, le=MAX_ID)]


async def require_key(x_api_key: str = Header("")):
    if not secrets.compare_digest(x_api_key.encode(), KEY.encode()):
        raise HTTPException(401, "The key is missing or wrong")


async def transaction():
    try:
        with db.transaction():
            yield
    except db.IntegrityError:
        raise HTTPException(409, "That conflicts with other records") from None


def found(row, name):
    if row is None:
        raise HTTPException(404, f"No such {name}")
    return row


def handle_errors(app):
    @app.exception_handler(Refusal)
    async def refused(request, error):
        return JSONResponse({"error": error.detail}, error.status_code)

    @app.exception_handler(RequestValidationError)
    async def invalid(request, error):
        first = error.errors()[0]
        return JSONResponse({"error": f"{first['loc'][-1]}: {first['msg']}"}, 400)
