# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import pytest

PROTECTED = {
    "/customers/4": ("Helena Lindqvist", "helena@example.net", "46700000104"),
    "/wallets/4": ("731900",),
    "/wallets/4/statement": ("800000", "68100"),
    "/payouts/5": ("Helena Lindqvist", "SE4550000000058398257466", "68100"),
}


@pytest.mark.parametrize("path", PROTECTED)
def test_only_an_operator_sees_a_protected_customer(client, support, path):
    shown = support.get(path)
    assert shown.status_code < 500
    assert [detail for detail in PROTECTED[path] if detail in shown.text] == []
    assert all(detail in client.get(path).text for detail in PROTECTED[path])


def test_support_still_sees_other_customers(client, support):
    for path in ("/customers/1", "/wallets/7", "/wallets/1/statement", "/payouts/4"):
        shown = support.get(path)
        assert shown.status_code < 400
        assert shown.json == client.get(path).json
