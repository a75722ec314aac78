VAN = {"plate": "YB25 AAA", "make": "Ford", "model": "Courier", "depot": "LDS", "odometer_km": 12}


def plates(client, query=""):
    return [vehicle["plate"] for vehicle in client.get(f"/vehicles{query}").json["items"]]


def test_a_key_is_needed(app):
    assert app.test_client().get("/vehicles").status_code == 401


def test_add_a_vehicle(client):
    response = client.post("/vehicles", json=VAN)
    assert response.status_code == 201
    assert "YB25 AAA" in response.json["label"]
    assert "YB25 AAA" in plates(client)


def test_a_plate_is_in_the_fleet_once(client):
    assert client.post("/vehicles", json={**VAN, "plate": "YD21 KLM"}).status_code == 409


def test_move_a_vehicle(client):
    assert client.patch("/vehicles/1", json={"depot": "MAN"}).json["depot"] == "MAN"


def test_a_deleted_vehicle_is_not_listed(client):
    client.delete("/vehicles/7")
    assert "YA17 CVU" not in plates(client)


def test_a_dangerous_defect_keeps_a_vehicle_off_the_road(client):
    assert plates(client, "?status=off_road") == ["MJ19 WBC"]
    client.post("/defects/2/resolve")
    assert plates(client, "?status=off_road") == []


def test_the_board_puts_available_vehicles_first(client):
    rows = client.get("/depots/MAN/board").json["rows"]
    assert [row["status"] for row in rows] == ["available", "on_trip", "off_road"]
