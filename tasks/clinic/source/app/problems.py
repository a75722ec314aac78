from http import HTTPStatus

from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse


class Problem(Exception):
    def __init__(self, status, kind, detail):
        self.status, self.kind, self.detail = status, kind, detail

    def response(self):
        body = {
            "type": f"urn:clinic:{self.kind}",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "detail": self.detail,
        }
        return JSONResponse(body, self.status, media_type="application/problem+json")


def install(app):
    @app.exception_handler(Problem)
    async def on_problem(request, exc):
        return exc.response()

    @app.exception_handler(RequestValidationError)
    async def on_invalid(request, exc):
        first = exc.errors()[0]
        where = ".".join(str(part) for part in first["loc"])
        return Problem(400, "invalid-request", f"{where}: {first['msg']}").response()

    @app.exception_handler(400)
    async def on_unreadable(request, exc):
        return Problem(400, "invalid-request", "The body is not readable JSON").response()
