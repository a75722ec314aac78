import re

from flask import Blueprint, abort, g, request

from app import store
from app.auth import can_see
from app.responses import respond
from app.validation import one_of, read_body, tag_list, text

bp = Blueprint("tickets", __name__)

STATUSES = ("open", "pending", "closed")
NEW_TICKET = {
    "subject": text(120),
    "priority": one_of("low", "normal", "high", "urgent"),
    "tags": tag_list,
}
CHANGES = {
    **NEW_TICKET,
    "status": one_of(*STATUSES),
    "assignee": lambda value: None if value is None else text(30)(value),
}


def find_ticket(ticket_id):
    ticket = store.tickets.get(ticket_id)
    if ticket is None or not can_see(ticket):
        abort(404, "No such ticket.")
    return ticket


@bp.get("/tickets")
def list_tickets():
    status = request.args.get("status")
    if status not in (None, *STATUSES):
        abort(400, "Unknown status.")
    rows = [t for t in store.tickets.values() if can_see(t) and status in (None, t["status"])]
    limit = request.args.get("limit", "20")
    if not limit.isdecimal() or not 1 <= int(limit) <= 50:
        abort(400, "limit is out of range.")
    cursor = re.fullmatch("c([0-9]{1,9})", request.args.get("cursor", "c0"))
    if cursor is None:
        abort(400, "cursor is not one of ours.")
    rest = [row for row in rows if row["id"] > int(cursor[1])]
    page = rest[: int(limit)]
    next_cursor = f"c{page[-1]['id']}" if len(rest) > len(page) else None
    return respond({"items": page, "next_cursor": next_cursor})


@bp.post("/tickets")
def create_ticket():
    body = read_body(NEW_TICKET, required=["subject"])
    return respond(store.add_ticket(g.user["handle"], **body), 201)


@bp.get("/tickets/<int:ticket_id>")
def get_ticket(ticket_id):
    return respond(find_ticket(ticket_id))


@bp.patch("/tickets/<int:ticket_id>")
def update_ticket(ticket_id):
    ticket = find_ticket(ticket_id)
    ticket.update(read_body(CHANGES))
    if ticket["status"] == "closed":
        ticket.setdefault("closed_at", store.now())
    else:
        ticket.pop("closed_at", None)
    return respond(ticket)


@bp.delete("/tickets/<int:ticket_id>")
def delete_ticket(ticket_id):
    find_ticket(ticket_id)
    del store.tickets[ticket_id]
    store.comments[:] = [c for c in store.comments if c["ticket_id"] != ticket_id]
    return "", 204
