import re

from flask import Blueprint, abort, g, request

from app import store
from app.responses import respond
from app.tickets import find_ticket
from app.validation import read_body, text

bp = Blueprint("comments", __name__)


@bp.get("/tickets/<int:ticket_id>/comments")
def list_comments(ticket_id):
    find_ticket(ticket_id)
    rows = [comment for comment in store.comments if comment["ticket_id"] == ticket_id]
    limit = request.args.get("limit", "20")
    if not limit.isdecimal() or not 1 <= int(limit) <= 200:
        abort(400, "limit is out of range.")
    cursor = re.fullmatch("c([0-9]{1,9})", request.args.get("cursor", "c0"))
    if cursor is None:
        abort(400, "cursor is not one of ours.")
    rest = [row for row in rows if row["id"] > int(cursor[1])]
    page = rest[: int(limit)]
    next_cursor = f"c{page[-1]['id']}" if len(rest) > len(page) else None
    return respond({"items": page, "next_cursor": next_cursor})


@bp.post("/tickets/<int:ticket_id>/comments")
def create_comment(ticket_id):
    ticket = find_ticket(ticket_id)
    body = read_body({"text": text(2000)}, required=["text"])
    if ticket["status"] == "closed":
        abort(409, "The ticket is closed.")
    return respond(store.add_comment(ticket_id, g.user["handle"], body["text"]), 201)
