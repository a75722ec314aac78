# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import sys

import pytest

from app import invoices


def test_reminders_are_numbered_for_each_invoice(client):
    sent = [client.post(f"/invoices/{number}/reminders").json for number in (2, 3, 2)]

    assert [(row["invoice_id"], row["number"]) for row in sent] == [(2, 1), (3, 1), (2, 2)]
    assert sent[0]["balance"] == 28650


def test_a_draft_collects_no_reminders(client):
    client.post("/invoices/4/reminders")
    client.post("/invoices/4/issue")

    assert client.post("/invoices/4/reminders").json["number"] == 1


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("GET", "/invoices/2"),
        ("DELETE", "/invoices/5"),
        ("POST", "/invoices/4/issue"),
        ("POST", "/invoices/2/payments"),
        ("POST", "/invoices/2/reminders"),
    ],
)
def test_the_view_uses_load_invoice(client, method, path):
    body = {"amount": 100, "method": "card"} if path.endswith("payments") else None
    called = set()
    sys.setprofile(lambda frame, event, arg: called.add(frame.f_code))
    try:
        client.open(path, method=method, json=body)
    finally:
        sys.setprofile(None)

    assert invoices.load_invoice.__code__ in called
