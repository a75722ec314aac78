# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
from app import create_app


def make_trips(client, count):
    made = []
    for _ in range(count):
        trip = {"vehicle_id": 1, "driver_id": 1, "destination": "Selby"}
        made.append(client.post("/trips", json=trip).json["id"])
        client.post(f"/trips/{made[-1]}/finish", json={"distance_km": 5})
    return made


def test_new_ids_follow_no_sequence(client):
    made = make_trips(client, 20)
    assert len(set(made)) == 20
    other = create_app().test_client()
    other.environ_base.update(client.environ_base)
    assert len(set(made) & set(make_trips(other, 20))) <= 1


def test_a_new_trip_is_found_by_its_id_and_not_by_counting(client):
    (made,) = make_trips(client, 1)
    assert client.get(f"/trips/{made}").json["destination"] == "Selby"
    assert "Selby" not in client.get("/trips/TR-000007").text


def test_old_trips_keep_their_ids(client):
    assert client.get("/trips/TR-000003").json["destination"] == "Aberdeen Harbour"


def test_lists_stay_latest_first(client):
    made = make_trips(client, 12)[::-1]
    old = [f"TR-{number:06d}" for number in range(6, 0, -1)]
    assert [trip["id"] for trip in client.get("/trips").json["items"]] == made + old
    journeys = client.get("/exports/journeys").json["items"]
    assert [journey["reference"] for journey in journeys] == made + old[2:]
