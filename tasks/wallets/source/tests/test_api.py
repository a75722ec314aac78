PAYOUT = {
    "wallet_id": 2,
    "amount": 500,
    "account_holder": "Jonas Weber",
    "iban": "DE89370400440532013000",
}


def balance(client, wallet_id):
    return client.get(f"/wallets/{wallet_id}").json["balance"]


def transfer(client, source, target, amount):
    body = {"from_wallet_id": source, "to_wallet_id": target, "amount": amount, "reference": "Rent"}
    return client.post("/transfers", json=body)


def test_support_can_look_but_not_pay(support):
    assert support.get("/customers/1").json["name"] == "Inês Carvalho"
    assert support.post("/payouts", json=PAYOUT).status_code == 403


def test_a_new_customer_opens_and_fills_a_wallet(client):
    customer = client.post("/customers", json={"name": "Lu Yan", "email": "lu@example.com"}).json
    wallet = client.post("/wallets", json={"customer_id": customer["id"], "currency": "GBP"}).json
    client.post(f"/wallets/{wallet['id']}/top-ups", json={"amount": 900, "method": "card"})
    assert balance(client, wallet["id"]) == 900


def test_a_transfer_moves_money(client):
    assert transfer(client, 3, 1, 1500).status_code == 201
    assert (balance(client, 3), balance(client, 1)) == (2500, 224000)


def test_a_wallet_cannot_be_overdrawn(client):
    assert transfer(client, 3, 1, 4001).json["code"] == "insufficient_funds"


def test_a_frozen_wallet_cannot_pay(client):
    client.patch("/wallets/3", json={"frozen": True})
    assert transfer(client, 3, 1, 100).status_code == 409


def test_a_failed_payout_is_returned(client):
    payout = client.post("/payouts", json=PAYOUT).json
    assert balance(client, 2) == 1867000
    client.post(f"/payouts/{payout['id']}/settle", json={"outcome": "failed"})
    assert balance(client, 2) == 1867500


def test_a_statement_comes_in_pages(client):
    first = client.get("/wallets/1/statement?limit=3").json
    rest = client.get(f"/wallets/1/statement?before={first['next_before']}").json
    assert [line["kind"] for line in rest["lines"]] == ["transfer_out", "top_up"]


def test_only_an_emptied_account_can_be_closed(client):
    assert client.delete("/customers/3").status_code == 409
    client.delete("/customers/5")
    assert client.get("/wallets/5").json["status"] == "closed"
