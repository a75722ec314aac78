"""Reading and checking what a request holds."""

import re

from flask import request

from app.errors import invalid

MAX_ID = 2**31 - 1


def body():
    data = request.get_json(silent=True)
    if not isinstance(data, dict):
        raise invalid("The body must be a JSON object")
    return data


def text(data, name, longest):
    value = data.get(name)
    if not isinstance(value, str) or not 1 <= len(value) <= longest:
        raise invalid(f"{name} must be text of 1 to {longest} characters")
    return value


def matching(data, name, pattern, example):
    value = data.get(name)
    if not isinstance(value, str) or not re.fullmatch(pattern, value):
        raise invalid(f"{name} must look like {example}")
    return value


def integer(data, name, low, high):
    value = data.get(name)
    if type(value) is not int or not low <= value <= high:
        raise invalid(f"{name} must be a whole number from {low} to {high}")
    return value


def choice(data, name, options):
    value = data.get(name)
    if not isinstance(value, str) or value not in options:
        raise invalid(f"{name} must be one of {', '.join(options)}")
    return value


def query_integer(name, low, high, default=None):
    raw = request.args.get(name)
    if raw is None:
        return default
    return integer({name: int(raw) if re.fullmatch(r"[0-9]{1,12}", raw) else None}, name, low, high)


def query_choice(name, options):
    return choice(request.args, name, options) if name in request.args else None


def page(records, render):
    """The part of a list that `limit` and `offset` ask for."""
    limit = query_integer("limit", 1, 100, default=25)
    offset = query_integer("offset", 0, 1_000_000, default=0)
    return {
        "items": [render(record) for record in records[offset : offset + limit]],
        "total": len(records),
    }
