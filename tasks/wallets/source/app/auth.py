"""Operators may do everything. Support staff answer customers' questions, and only look."""

import hmac
from functools import wraps

from flask import current_app, g, request

from app.errors import ApiError, forbidden


def init_app(app):
    app.before_request(identify)


def identify():
    sent = request.headers.get("Authorization", "").encode()
    for role, token in current_app.config["TOKENS"].items():
        if hmac.compare_digest(sent, f"Bearer {token}".encode()):
            g.role = role
            return
    raise ApiError(401, "unauthorized", "Send a valid bearer token")


def operators_only(view):
    @wraps(view)
    def guarded(**arguments):
        if g.role != "operator":
            raise forbidden("Only an operator may do this")
        return view(**arguments)

    return guarded
