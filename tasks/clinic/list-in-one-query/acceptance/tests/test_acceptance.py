# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
from app import db


def statements_of(call):
    seen = []
    db.connection.set_trace_callback(seen.append)
    try:
        assert call().is_success
    finally:
        db.connection.set_trace_callback(None)
    return seen


def test_a_longer_page_needs_no_more_queries(client):
    short = statements_of(lambda: client.get("/v1/appointments?limit=2"))
    db.reset()
    long = statements_of(lambda: client.get("/v1/appointments?limit=100"))
    assert len(long) <= len(short)


def test_every_appointment_is_listed_with_its_people(client):
    data = client.get("/v1/appointments").json()["data"]
    assert [item["id"] for item in data] == [1, 2, 3, 4, 5, 6]
    assert [item["patient"]["id"] for item in data] == [1, 2, 3, 1, 3, 2]
    assert data[1]["patient"]["name"] == "Omar Reyes"
    assert data[1]["clinician"]["name"] == "Lea Costa"
    assert data[1]["room"]["name"] == "Upstairs"


def test_the_status_filter_still_applies(client):
    data = client.get("/v1/appointments?status=cancelled").json()["data"]
    assert [item["id"] for item in data] == [3]
