import os
import secrets

from fastapi import Request

STAFF_TOKEN = os.environ.get("STAFF_TOKEN", "local-dev")


class Unauthorized(Exception):
    pass


async def require_staff(request: Request):
    sent = request.headers.get("Authorization", "")
    if not secrets.compare_digest(sent.encode(), f"Bearer {STAFF_TOKEN}".encode()):
        raise Unauthorized
