def test_the_cursor_leads_to_the_next_page(client):
    first = client.get("/v1/appointments?limit=2").json()
    second = client.get("/v1/appointments", params={"limit": 2, "cursor": first["next_cursor"]})
    assert [item["id"] for item in first["data"] + second.json()["data"]] == [1, 2, 3, 4]


def test_an_appointment_names_who_and_where(client):
    item = client.get("/v1/appointments/2").json()
    assert item["patient"]["name"] == "Omar Reyes"
    assert item["clinician"]["name"] == "Lea Costa"
    assert item["room"]["name"] == "Upstairs"


def test_a_booking_is_kept_in_utc(client, booking):
    response = client.post("/v1/appointments", json=booking)
    assert response.status_code == 201
    assert response.json()["slot"]["starts_at"] == "2031-04-01T09:00:00Z"


def test_a_slot_is_booked_once(client, booking):
    client.post("/v1/appointments", json=booking)
    assert client.post("/v1/appointments", json=booking).status_code == 409


def test_cancelling_frees_the_slot(client, booking):
    booked = client.post("/v1/appointments", json=booking).json()
    assert client.post(f"/v1/appointments/{booked['id']}/cancel").json()["status"] == "cancelled"
    assert client.post("/v1/appointments", json=booking).status_code == 201


def test_reception_cannot_write_notes(client):
    note = {"text": "Blood pressure normal."}
    assert client.put("/v1/appointments/1/note", json=note).status_code == 200
    client.headers["Authorization"] = "Bearer reception-91b4"
    assert client.put("/v1/appointments/1/note", json=note).status_code == 403
