from fastapi.responses import JSONResponse


def error_response(status, code, message):
    return JSONResponse({"code": code, "message": message}, status_code=status)
