import hmac
from functools import wraps

from flask import current_app, request

from app.errors import error


def require_key(view):
    @wraps(view)
    def guarded(**kwargs):
        sent = request.headers.get("X-Api-Key", "")
        if not hmac.compare_digest(sent.encode(), current_app.config["API_KEY"].encode()):
            return error(401, "unauthorized", "Send a valid X-Api-Key header")
        return view(**kwargs)

    return guarded
