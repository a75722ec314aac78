"""Reads and checks what a caller sent."""

import re

from flask import request

from app.errors import invalid


def only(names, allowed):
    for name in names:
        if name not in allowed:
            raise invalid(f"Unknown field: {name}")


def json_body(*allowed):
    body = request.get_json(silent=True)
    if not isinstance(body, dict):
        raise invalid("Send a JSON object")
    only(body, allowed)
    return body


def text(values, name, longest, default=None):
    value = values.get(name, default)
    if not isinstance(value, str) or not 1 <= len(value) <= longest:
        raise invalid(f"{name} must be a text of 1 to {longest} characters")
    return value


def choice(values, name, options, default=None):
    value = values.get(name, default)
    if value not in options:
        raise invalid(f"{name} must be one of: {', '.join(options)}")
    return value


def integer(values, name, low, high, default=None):
    value = values.get(name, default)
    if type(value) is not int or not low <= value <= high:
        raise invalid(f"{name} must be a whole number from {low} to {high}")
    return value


def window():
    """The limit and offset of a listing."""
    values = {
        name: int(value) if re.fullmatch(r"[0-9]{1,9}", value) else value
        for name, value in request.args.items()
    }
    return integer(values, "limit", 1, 100, 25), integer(values, "offset", 0, 100_000, 0)
