import hmac

from flask import current_app, request

from app.errors import ApiError


def init_app(app):
    app.before_request(check_key)


def check_key():
    if request.endpoint == "health":
        return
    sent = request.headers.get("X-Api-Key", "")
    if not hmac.compare_digest(sent.encode(), current_app.config["API_KEY"].encode()):
        raise ApiError(401, "unauthorized", "Send a valid X-Api-Key header")
