"""Reading and checking what a request holds."""

import re

from flask import request

from app.errors import invalid

MAX_ID = 2**31 - 1
MAX_AMOUNT = 1_000_000

# PostgreSQL's text can hold neither a NUL nor half of a surrogate pair.
UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def body():
    data = request.get_json(silent=True)
    if not isinstance(data, dict):
        raise invalid("The body must be a JSON object")
    return data


def text(data, name, longest):
    value = data.get(name)
    if not isinstance(value, str) or not 1 <= len(value) <= longest:
        raise invalid(f"{name} must be text of 1 to {longest} characters")
    return UNSTORABLE.sub("\ufffd", value)


def matching(data, name, pattern, example):
    value = text(data, name, 120)
    if not re.fullmatch(pattern, value):
        raise invalid(f"{name} must look like {example}")
    return value


def integer(data, name, low, high):
    value = data.get(name)
    if type(value) is not int or not low <= value <= high:
        raise invalid(f"{name} must be a whole number from {low} to {high}")
    return value


def identifier(data, name):
    return integer(data, name, 1, MAX_ID)


def amount(data):
    return integer(data, "amount", 1, MAX_AMOUNT)


def boolean(data, name, default=None):
    value = data.get(name, default)
    if not isinstance(value, bool):
        raise invalid(f"{name} must be true or false")
    return value


def choice(data, name, options):
    value = data.get(name)
    if value not in options:
        raise invalid(f"{name} must be one of {', '.join(options)}")
    return value


def query_integer(name, low, high, default):
    raw = request.args.get(name)
    if raw is None:
        return default
    return integer({name: int(raw) if re.fullmatch(r"[0-9]{1,12}", raw) else None}, name, low, high)
