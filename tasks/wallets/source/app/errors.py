from werkzeug.exceptions import HTTPException


class ApiError(Exception):
    def __init__(self, status, code, message):
        super().__init__(message)
        self.status = status
        self.code = code
        self.message = message


def invalid(message):
    return ApiError(400, "invalid_request", message)


def forbidden(message):
    return ApiError(403, "forbidden", message)


def not_found(what):
    return ApiError(404, "not_found", f"No such {what}")


def conflict(code, message):
    return ApiError(409, code, message)


def declined(code, message):
    return ApiError(422, code, message)


def init_app(app):
    @app.errorhandler(ApiError)
    def api_error(error):
        return {"code": error.code, "message": error.message}, error.status

    @app.errorhandler(HTTPException)
    def http_error(error):
        return {"code": error.name.lower().replace(" ", "_"), "message": error.name}, error.code
