# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import sqlite3

import pytest

from app import db


def statements_of(call):
    seen = []
    db.connection.set_trace_callback(seen.append)
    try:
        assert call().is_success
    finally:
        db.connection.set_trace_callback(None)
    return seen


@pytest.mark.parametrize("column", ["patient_id", "clinician_id", "room_id"])
def test_the_database_refuses_a_dangling_reference(client, column):
    with pytest.raises(sqlite3.IntegrityError):
        db.connection.execute(f"UPDATE appointments SET {column} = 9999 WHERE id = 1")


def test_nothing_is_looked_up_before_the_insert(client, booking):
    seen = statements_of(lambda: client.post("/v1/appointments", json=booking))
    verbs = [statement.split()[0].upper() for statement in seen]
    assert "SELECT" not in verbs[: verbs.index("INSERT")]


def test_a_booking_for_nobody_is_not_stored(client, booking):
    client.post("/v1/appointments", json={**booking, "patient_id": 9999})
    assert len(client.get("/v1/appointments").json()["data"]) == 6
