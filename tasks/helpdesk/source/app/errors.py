from werkzeug.exceptions import HTTPException, UnprocessableEntity

from app.responses import respond


class InvalidFields(UnprocessableEntity):
    def __init__(self, reasons):
        super().__init__("Some fields are not valid.")
        self.reasons = reasons


def render(exc):
    body = {"title": exc.name, "status": exc.code, "detail": exc.description}
    if isinstance(exc, InvalidFields):
        body["errors"] = [{"field": name, "reason": why} for name, why in exc.reasons.items()]
    return respond(body, exc.code)


def init_app(app):
    app.register_error_handler(HTTPException, render)
