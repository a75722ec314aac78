# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import pytest

DETAILS = ("Maureen", "Platt", "7700900106", "PLATT662309M99WE")
LISTS = ("/drivers", "/trips", "/activity", "/exports/journeys")


def items(client, path):
    return client.get(f"{path}?limit=100").json["items"]


@pytest.mark.parametrize("path", [*LISTS, "/drivers/6", "/trips/TR-000002"])
def test_a_leavers_details_are_shown_nowhere(client, path):
    client.delete("/drivers/6")
    response = client.get(f"{path}?limit=100")
    assert response.status_code < 400
    assert [detail for detail in DETAILS if detail in response.text] == []


def test_they_are_not_stored_either(app, client):
    client.delete("/drivers/6")
    store = app.extensions["store"]
    kept = repr([store.drivers, store.trips, store.events])
    assert [detail for detail in DETAILS if detail in kept] == []


def test_the_history_stays(client):
    before = {path: len(items(client, path)) for path in LISTS}
    client.delete("/drivers/6")
    client.delete("/drivers/6")
    assert all(len(items(client, path)) >= before[path] for path in LISTS)
    assert sum(journey["distance_km"] for journey in items(client, "/exports/journeys")) == 1160
    assert client.get("/drivers/6").json["active"] is False


def test_other_drivers_keep_their_details(client):
    before = client.get("/drivers/1").json
    client.delete("/drivers/6")
    assert client.get("/drivers/1").json == before
    assert any("Adaeze Okafor" in event["summary"] for event in items(client, "/activity"))
