# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
LABEL = "YD21 KLM (Ford Transit 350, Leeds Stourton)"


def board(client, code):
    return {row["vehicle_id"]: row for row in client.get(f"/depots/{code}/board").json["rows"]}


def test_labels_give_the_make_and_the_depot(client):
    assert client.get("/vehicles/1").json["label"] == LABEL
    assert client.get("/trips/TR-000001").json["vehicle_label"] == LABEL
    assert board(client, "LDS")[1]["label"] == LABEL


def test_the_label_follows_a_move(client):
    client.patch("/vehicles/1", json={"depot": "MAN"})
    label = client.get("/vehicles/1").json["label"]
    assert label == "YD21 KLM (Ford Transit 350, Manchester Trafford Park)"


def test_the_remark_names_the_worst_open_defect(client):
    for vehicle_id in (4, 6):
        defect = {"severity": "minor", "description": "Scuffed door"}
        client.post(f"/vehicles/{vehicle_id}/defects", json=defect)
    assert board(client, "NCL")[6]["remark"] == "2 open defects, worst major"
    assert board(client, "MAN")[4]["remark"] == "2 open defects, worst dangerous"
    client.post("/defects/3/resolve")
    assert board(client, "NCL")[6]["remark"] == "1 open defect, worst minor"


def test_the_board_is_ordered_by_status_and_then_odometer(client):
    assert list(board(client, "LDS")) == [1, 7, 2]
    client.patch("/vehicles/7", json={"odometer_km": 900})
    assert list(board(client, "LDS")) == [7, 1, 2]
