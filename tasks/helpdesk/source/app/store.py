from datetime import UTC, datetime
from itertools import count

USERS = [
    {"handle": "ada", "name": "Ada Okafor", "role": "admin", "token": "token-ada"},
    {"handle": "ben", "name": "Ben Ito", "role": "agent", "token": "token-ben"},
    {"handle": "cleo", "name": "Cleo Marsh", "role": "customer", "token": "token-cleo"},
    {"handle": "dev", "name": "Dev Rao", "role": "customer", "token": "token-dev"},
]

tickets = {}
comments = []
ids = {}


def now():
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def agents():
    return [user for user in USERS if user["role"] != "customer"]


def add_ticket(requester, subject, priority="normal", tags=(), created_at=None):
    ticket = {
        "id": next(ids["ticket"]),
        "subject": subject,
        "status": "open",
        "priority": priority,
        "tags": list(tags),
        "requester": requester,
        "assignee": None,
        "created_at": created_at or now(),
    }
    tickets[ticket["id"]] = ticket
    return ticket


def add_comment(ticket_id, author, text, created_at=None):
    comment = {
        "id": next(ids["comment"]),
        "ticket_id": ticket_id,
        "author": author,
        "text": text,
        "created_at": created_at or now(),
    }
    comments.append(comment)
    return comment


def reset():
    tickets.clear()
    comments.clear()
    ids.update(ticket=count(1), comment=count(1))
    add_ticket("cleo", "Cannot sign in", "high", ["login"], "2025-03-03T09:15:00Z")
    add_ticket("dev", "Charged twice", "urgent", ["billing"], "2025-03-04T11:40:00Z")
    add_ticket("cleo", "Export is slow", created_at="2025-03-05T08:05:00Z")
    add_ticket("dev", "Change my address", "low", created_at="2025-03-06T16:30:00Z")
    add_ticket("dev", "Win a cruise", "low", ["spam"], "2025-03-07T02:00:00Z")
    add_ticket("cleo", "Logo is blurred", created_at="2025-03-08T13:20:00Z")
    add_ticket("dev", "Sent by mistake", "low", created_at="2025-03-09T07:55:00Z")
    tickets[1].update(assignee="ben", status="pending")
    tickets[2].update(assignee="ben", status="closed", closed_at="2025-03-05T10:00:00Z")
    add_comment(1, "ben", "Which browser is this?", "2025-03-03T09:45:00Z")
    add_comment(1, "cleo", "Firefox, on my laptop.", "2025-03-03T10:02:00Z")
    add_comment(2, "ben", "Refunded.", "2025-03-05T09:58:00Z")
    add_comment(1, "ben", "Please try again now.", "2025-03-05T14:10:00Z")
