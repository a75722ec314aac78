from flask import g, request

from app.errors import Refusal

KEYS = {"records-dev-key": "records", "intranet-dev-key": "intranet"}
OPEN = {"health", "shares.download_shared"}


def authenticate():
    if request.endpoint in OPEN:
        return
    actor = KEYS.get(request.headers.get("X-Api-Key"))
    if actor is None:
        raise Refusal(401, "unauthorized", "Send a valid X-Api-Key header")
    g.actor = actor
