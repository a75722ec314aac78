# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
def freeze(client, frozen=True):
    client.patch("/wallets/1", json={"frozen": frozen})


def queue(client):
    return [payout["id"] for payout in client.get("/payout-queue").json["items"]]


def test_a_held_payout_leaves_the_queue_and_looks_different(client):
    before = client.get("/payouts/3").json
    freeze(client)
    assert queue(client) == [4, 5]
    held = client.get("/payouts/3").json
    assert held["amount"] == before["amount"]
    assert held != before


def test_it_cannot_be_settled(client):
    freeze(client)
    for outcome in ("failed", "paid"):
        assert client.post("/payouts/3/settle", json={"outcome": outcome}).status_code >= 400
    assert client.get("/payouts/3").json["settled_at"] is None
    assert client.get("/wallets/1").json["balance"] == 222500


def test_unfreezing_lets_it_carry_on(client):
    freeze(client)
    freeze(client)
    freeze(client, False)
    assert queue(client) == [3, 4, 5]
    client.post("/payouts/3/settle", json={"outcome": "paid"})
    assert client.get("/payouts/3").json["status"] == "paid"


def test_a_settled_payout_is_left_alone(client):
    before = client.get("/payouts/2").json
    for frozen in (True, False):
        freeze(client, frozen)
        assert client.get("/payouts/2").json == before
