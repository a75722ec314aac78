import json

from flask import Response


def respond(payload, status=200):
    subtype = "json" if status < 400 else "problem+json"
    return Response(json.dumps(payload), status, mimetype=f"application/{subtype}")
