PART = {"sku": "SP-0292", "name": "Spoke, 292 mm", "bin_id": 3, "reorder_level": 36}


def test_a_wrong_key_is_refused(client):
    assert client.get("/bins", headers={"X-API-Key": "guess"}).status_code == 401


def test_an_empty_bin_can_be_added_and_removed(client):
    added = client.post("/bins", json={"label": "E1", "aisle": 5}).json()

    assert client.delete(f"/bins/{added['id']}").status_code == 204
    assert len(client.get("/bins").json()) == 4


def test_parts_are_listed_by_family(client):
    parts = client.get("/parts", params={"family": "BR"}).json()

    assert [(part["sku"], part["low"]) for part in parts] == [("BR-2210", False), ("BR-2290", True)]


def test_a_sku_is_used_once(client):
    assert client.post("/parts", json=PART).status_code == 201
    assert client.post("/parts", json=PART).status_code == 409


def test_a_sku_needs_its_family(client):
    assert client.post("/parts", json={**PART, "sku": "0292"}).status_code == 400


def test_a_part_can_be_removed(client):
    assert client.delete("/parts/4").status_code == 204
    assert client.get("/parts/4").status_code == 404


def test_issuing_lowers_the_stock(client):
    client.post("/parts/1/movements", json={"kind": "issued", "quantity": 4, "job": "J-1050"})

    part = client.get("/parts/1").json()
    assert part["on_hand"] == 10
    assert [movement["change"] for movement in part["movements"]] == [-4, -6, 20]


def test_no_more_is_issued_than_is_left(client):
    body = {"kind": "issued", "quantity": 7, "job": "J-1050"}

    assert client.post("/parts/2/movements", json=body).status_code == 409


def test_a_stocktake_corrects_the_stock(client):
    counts = [{"sku": "CH-0116", "quantity": 9, "damaged": 2}, {"sku": "ZZ-1", "quantity": 1}]
    result = client.post("/stocktakes", json={"counted_by": "Noor", "counts": counts}).json()

    assert result["corrected"] == [{"sku": "CH-0116", "change": -2}]
    assert result["unknown"] == ["ZZ-1"]


def test_a_negative_count_is_refused(client):
    sheet = {"counted_by": "Noor", "counts": [{"sku": "CH-0116", "quantity": -1}]}

    assert client.post("/stocktakes", json=sheet).status_code == 400
