from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette import status
from starlette.exceptions import HTTPException


async def refused(request, error):
    return JSONResponse({"message": error.detail}, error.status_code, error.headers)


async def invalid(request, error):
    first = error.errors()[0]
    place = ".".join(str(part) for part in first["loc"])
    return JSONResponse(
        {"message": f"{place}: {first['msg']}"}, status.HTTP_422_UNPROCESSABLE_ENTITY
    )


def install(app):
    app.add_exception_handler(HTTPException, refused)
    app.add_exception_handler(RequestValidationError, invalid)
