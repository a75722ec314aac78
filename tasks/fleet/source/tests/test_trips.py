def start(client, vehicle_id=1, driver_id=1):
    trip = {"vehicle_id": vehicle_id, "driver_id": driver_id, "destination": "Wakefield"}
    return client.post("/trips", json=trip)


def test_a_trip_adds_to_the_odometer(client):
    trip = start(client).json
    client.post(f"/trips/{trip['id']}/finish", json={"distance_km": 40})
    assert client.get("/vehicles/1").json["odometer_km"] == 84250


def test_a_vehicle_makes_one_trip_at_a_time(client):
    assert start(client, vehicle_id=2).status_code == 409


def test_yard_staff_cannot_start_a_trip(client):
    assert start(client, driver_id=5).status_code == 409


def test_a_driver_who_has_left_cannot_start_a_trip(client):
    client.delete("/drivers/6")
    assert start(client, driver_id=6).status_code == 409


def test_a_trip_shows_in_the_feed(client):
    start(client)
    event = client.get("/activity").json["items"][0]
    assert event["kind"] == "trip_started"
    assert "Wakefield" in event["summary"]


def test_only_finished_trips_are_exported(client):
    journeys = client.get("/exports/journeys").json["items"]
    assert sorted(journey["distance_km"] for journey in journeys) == [58, 86, 204, 812]
