from flask import jsonify


class Invalid(Exception):
    """The client sent something we cannot use."""


def error(status, code, message):
    return jsonify(error=code, message=message), status


def init_app(app):
    app.register_error_handler(Invalid, lambda exc: error(400, "invalid_request", str(exc)))
    app.register_error_handler(404, lambda exc: error(404, "not_found", "Nothing at this URL"))
