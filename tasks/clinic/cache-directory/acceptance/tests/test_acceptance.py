# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
from importlib import import_module

import pytest

from app import db


def statements_of(call):
    seen = []
    db.connection.set_trace_callback(seen.append)
    try:
        assert call().is_success
    finally:
        db.connection.set_trace_callback(None)
    return seen


def test_the_middleware_has_its_own_module():
    assert callable(import_module("app.cache").ResponseCache)


@pytest.mark.parametrize("url", ["/v1/clinicians", "/v1/clinicians/2"])
def test_a_repeated_request_runs_no_sql(client, url):
    first = client.get(url).json()
    assert statements_of(lambda: client.get(url)) == []
    assert client.get(url).json() == first


def test_different_queries_are_kept_apart(client):
    assert len(client.get("/v1/clinicians").json()["data"]) == 3
    assert len(client.get("/v1/clinicians?discipline=general").json()["data"]) == 2


def test_appointments_are_not_cached(client):
    client.get("/v1/appointments/1")
    client.post("/v1/appointments/1/cancel")
    assert client.get("/v1/appointments/1").json()["status"] == "cancelled"
