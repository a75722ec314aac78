# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
from dataclasses import is_dataclass
from datetime import UTC, datetime, timedelta

from app import store


def test_the_store_holds_dataclasses(app):
    from app.models import Comment, Ticket

    assert is_dataclass(Ticket)
    assert is_dataclass(Comment)
    assert {type(ticket) for ticket in store.tickets.values()} == {Ticket}
    assert {type(comment) for comment in store.comments} == {Comment}


def test_seeded_times_are_datetimes(app):
    ticket = store.tickets[2]

    assert ticket.closed_at - ticket.created_at == timedelta(hours=22, minutes=20)
    assert store.comments[0].created_at == datetime(2025, 3, 3, 9, 45, tzinfo=UTC)


def test_new_times_know_their_zone(admin):
    number = admin.post("/tickets", json={"subject": "Printer on fire"}).json["id"]
    admin.post(f"/tickets/{number}/comments", json={"text": "Put it out."})
    admin.patch(f"/tickets/{number}", json={"status": "closed"})

    ticket = store.tickets[number]
    for moment in (ticket.created_at, ticket.closed_at, store.comments[-1].created_at):
        assert moment.utcoffset() is not None
