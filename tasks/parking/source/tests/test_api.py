from decimal import Decimal


def amount(value):
    return Decimal(str(value))


def test_a_strange_token_is_refused(client):
    assert client.get("/stays", headers={"Authorization": "Bearer guess"}).status_code == 403


def test_car_parks_are_listed_by_name(client):
    names = [car_park["name"] for car_park in client.get("/car-parks").json()]

    assert names == ["Harbour Street", "Old Brewery", "Station North"]


def test_a_new_car_park_has_its_rate_rounded(client):
    body = {"name": "Mill Lane", "spaces": 40, "hourly_rate": 1.255}
    created = client.post("/car-parks", json=body)

    assert created.status_code == 201
    assert amount(created.json()["hourly_rate"]) == Decimal("1.26")
    assert client.post("/car-parks", json=body).status_code == 409


def test_a_car_park_needs_spaces(client):
    body = {"name": "Mill Lane", "spaces": 0, "hourly_rate": 1}

    assert client.post("/car-parks", json=body).status_code == 422


def test_an_arrival_is_listed_as_parked(client):
    body = {"car_park_id": 3, "plate": "EF23 NNR", "entered_at": "2025-03-04T09:00:00Z"}

    assert client.post("/stays", json=body).status_code == 201
    parked = client.get("/stays", params={"state": "parked", "limit": 2}).json()
    assert [stay["plate"] for stay in parked] == ["EF23 NNR", "MA22 UDB"]


def test_each_hour_begun_is_charged(client):
    left = client.post("/stays/4/departure", json={"left_at": "2025-03-04T09:31:00Z"})

    assert amount(left.json()["fee"]) == Decimal("7.20")


def test_a_car_leaves_once(client):
    again = client.post("/stays/1/departure", json={"left_at": "2025-03-04T09:31:00Z"})

    assert again.status_code == 409


def test_takings_add_up_the_finished_stays(client):
    takings = client.get("/car-parks/1/takings").json()

    assert (takings["parked"], takings["finished"]) == (1, 2)
    assert amount(takings["total"]) == Decimal("7.20")
