from fastapi import Depends, FastAPI

from app.auth import Unauthorized, require_staff
from app.errors import error_response
from app.routes import backoffice, storefront
from app.validation import Invalid

app = FastAPI(title="Bookstore")
app.include_router(storefront.router)
app.include_router(backoffice.router, dependencies=[Depends(require_staff)])


@app.exception_handler(Invalid)
async def on_invalid(request, exc):
    return error_response(400, "invalid_request", str(exc))


@app.exception_handler(Unauthorized)
async def on_unauthorized(request, exc):
    return error_response(401, "unauthorized", "A staff token is required")
