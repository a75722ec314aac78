# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
def top_up(client, wallet_id, times=1, amount=100):
    for number in range(times):
        body = {"amount": amount, "method": ("card", "bank")[number % 2]}
        response = client.post(f"/wallets/{wallet_id}/top-ups", json=body)
    return response


def balance(client, wallet_id):
    return client.get(f"/wallets/{wallet_id}").json["balance"]


def test_the_sixth_top_up_is_refused(client):
    assert top_up(client, 10, times=6).status_code >= 400
    assert balance(client, 10) == 500


def test_each_wallet_has_its_own_allowance(client):
    top_up(client, 10, times=6)
    top_up(client, 1)
    assert balance(client, 1) == 222600


def test_refusals_and_transfers_do_not_count(client):
    top_up(client, 10, times=3, amount=0)
    transfer = {"from_wallet_id": 8, "to_wallet_id": 10, "amount": 1, "reference": "Test"}
    client.post("/transfers", json=transfer)
    top_up(client, 10, times=5)
    assert balance(client, 10) == 501


def test_the_allowance_comes_back_after_an_hour(client, database):
    top_up(client, 10, times=5)
    database.execute("UPDATE entries SET created_at = created_at - interval '50 minutes'")
    top_up(client, 10)
    assert balance(client, 10) == 500
    database.execute("UPDATE entries SET created_at = created_at - interval '11 minutes'")
    top_up(client, 10)
    assert balance(client, 10) == 600
