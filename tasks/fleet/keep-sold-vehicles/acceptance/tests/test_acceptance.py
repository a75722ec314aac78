# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import pytest

VAN = {"plate": "YD21 KLM", "make": "Ford", "model": "Courier", "depot": "LDS", "odometer_km": 12}


@pytest.fixture
def before(client):
    vehicle = client.get("/vehicles/1").json
    client.delete("/vehicles/1")
    return vehicle


def test_its_history_stays(client, before):
    assert client.get("/trips?vehicle_id=1").json["total"] == 2
    assert client.get("/exports/journeys").json["total"] == 4
    assert len(client.get("/vehicles/1/defects").json["items"]) == 1


def test_it_can_be_looked_up_and_does_not_look_as_it_did(client, before):
    vehicle = client.get("/vehicles/1").json
    assert vehicle["plate"] == "YD21 KLM"
    assert vehicle != before


def test_it_is_in_no_list(client, before):
    for query in ("", "?status=available", "?status=off_road"):
        assert 1 not in [one["id"] for one in client.get(f"/vehicles{query}").json["items"]]
    assert 1 not in [row["vehicle_id"] for row in client.get("/depots/LDS/board").json["rows"]]


def test_it_cannot_be_used(client, before):
    client.patch("/vehicles/1", json={"depot": "MAN"})
    client.post("/trips", json={"vehicle_id": 1, "driver_id": 1, "destination": "Otley"})
    client.post("/vehicles/1/defects", json={"severity": "minor", "description": "Horn"})
    assert client.get("/vehicles/1").json["depot"] == "LDS"
    assert client.get("/trips?vehicle_id=1").json["total"] == 2
    assert len(client.get("/vehicles/1/defects").json["items"]) == 1


def test_its_plate_is_free(client, before):
    client.post("/vehicles", json=VAN)
    assert "YD21 KLM" in [one["plate"] for one in client.get("/vehicles").json["items"]]
