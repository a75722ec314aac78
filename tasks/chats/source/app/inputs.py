import re

from flask import abort, request
from flask_restful import inputs, reqparse
from werkzeug.exceptions import BadRequest

CHANNELS = ("web", "app", "email")
UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def text(shortest, longest):
    def check(value):
        if not isinstance(value, str) or not shortest <= len(value) <= longest:
            raise ValueError(f"must be text of {shortest} to {longest} characters")
        return value

    return check


def flag(value):
    if not isinstance(value, bool):
        raise ValueError("must be true or false")
    return value


def uuid_text(value):
    if not isinstance(value, str) or (value and not UUID.fullmatch(value)):
        raise ValueError("must be a UUID")
    return value


listing = reqparse.RequestParser()
listing.add_argument("state", choices=("open", "archived"), location="args")
listing.add_argument("limit", type=inputs.int_range(1, 100), default=20, location="args")

changes = reqparse.RequestParser()
changes.add_argument("title", type=text(1, 80), location="json")
changes.add_argument("pinned", type=flag, location="json")

archiving = reqparse.RequestParser()
archiving.add_argument("reason", type=text(1, 200), location="json")

question = reqparse.RequestParser()
question.add_argument("text", type=text(1, 2000), required=True, nullable=False, location="json")
question.add_argument("conversation_id", type=uuid_text, location="json")
question.add_argument("channel", type=text(1, 10), choices=CHANNELS, default="web", location="json")
question.add_argument("pinned", type=flag, default=False, location="json")

feedback = reqparse.RequestParser()
feedback.add_argument("helpful", type=flag, required=True, nullable=False, location="json")


def read_query(parser):
    try:
        return parser.parse_args()
    except BadRequest as error:
        ((name, problem),) = error.data["message"].items()
        abort(400, f"{name}: {problem}")


def read_body(parser):
    if not isinstance(request.json, (dict, type(None))):
        abort(400, "The body must be an object")
    return read_query(parser)
