from flask import abort, request

from app.errors import InvalidFields


def text(longest):
    def check(value):
        if not isinstance(value, str) or not 1 <= len(value) <= longest:
            return f"must be 1 to {longest} characters"
        return None

    return check


def one_of(*options):
    return lambda value: None if value in options else "is not one of the allowed values"


def tag_list(value):
    if not isinstance(value, list) or len(value) > 5 or any(map(text(20), value)):
        return "must be at most 5 tags of 1 to 20 characters"
    return "must not repeat a tag" if len(set(value)) < len(value) else None


def read_body(rules, required=()):
    body = request.get_json(silent=True)
    if not isinstance(body, dict):
        abort(400, "The body must be a JSON object.")
    reasons = {name: "is required" for name in required if name not in body}
    for name, value in body.items():
        if reason := rules[name](value) if name in rules else "is not a known field":
            reasons[name] = reason
    if reasons:
        raise InvalidFields(reasons)
    return body
