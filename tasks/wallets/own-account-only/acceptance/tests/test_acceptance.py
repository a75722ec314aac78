# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import pytest


def pay(client, holder):
    payout = {"wallet_id": 1, "amount": 500, "account_holder": holder}
    return client.post("/payouts", json={**payout, "iban": "PT50003506510000012345678"})


def books(client):
    return client.get("/wallets/1").json["balance"], len(client.get("/payout-queue").json["items"])


@pytest.mark.parametrize("holder", ["Jonas Weber", "Carvalho"], ids=["another", "a-part"])
def test_a_payout_in_another_name_is_not_made(client, holder):
    assert pay(client, holder).status_code >= 400
    assert books(client) == (222500, 3)


@pytest.mark.parametrize("holder", ["Inês Carvalho", " INÊS  carvalho "], ids=["exact", "loose"])
def test_a_payout_in_the_owners_name_is_made(client, holder):
    pay(client, holder)
    assert books(client) == (222000, 4)
