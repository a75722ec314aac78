import re
from datetime import date

from flask import request

from app.errors import Invalid

MAX_AMOUNT = 10_000_000


def fields(value, *allowed):
    if not isinstance(value, dict):
        raise Invalid("Expected a JSON object")
    if unknown := value.keys() - set(allowed):
        raise Invalid(f"Unknown field {min(unknown)}")
    return value


def body(*allowed):
    return fields(request.get_json(silent=True), *allowed)


def text(data, name, longest):
    value = data.get(name)
    if not isinstance(value, str) or not 1 <= len(value) <= longest:
        raise Invalid(f"{name} must be 1 to {longest} characters")
    return value


def integer(data, name, low, high):
    value = data.get(name)
    if type(value) is not int or not low <= value <= high:
        raise Invalid(f"{name} must be between {low} and {high}")
    return value


def choice(data, name, options):
    if data.get(name) not in options:
        raise Invalid(f"{name} must be one of {', '.join(options)}")
    return data[name]


def day(data, name):
    value = text(data, name, 10)
    try:
        if date.fromisoformat(value).isoformat() == value:
            return value
    except ValueError:
        pass
    raise Invalid(f"{name} must be a date like 2025-01-31")


def line_item(value):
    line = fields(value, "description", "quantity", "unit_amount", "taxable")
    taxable = line.get("taxable", True)
    if not isinstance(taxable, bool):
        raise Invalid("taxable must be true or false")
    return (
        text(line, "description", 200),
        integer(line, "quantity", 1, 1000),
        integer(line, "unit_amount", 0, MAX_AMOUNT),
        taxable,
    )


def page():
    args = {"limit": 20, "offset": 0}
    for name in args.keys() & request.args.keys():
        raw = request.args[name]
        args[name] = int(raw) if re.fullmatch("[0-9]{1,9}", raw) else None
    return integer(args, "limit", 1, 100), integer(args, "offset", 0, 100_000)
