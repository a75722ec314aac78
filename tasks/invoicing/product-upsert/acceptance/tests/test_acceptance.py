# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import sqlite3
from contextlib import closing, suppress

from app.db import get_db


def test_the_later_of_two_racing_writes_wins(app, client):
    raced = []

    def rival_gets_in_first(statement):
        if raced or "INTO PRODUCTS" not in " ".join(statement.upper().split()):
            return
        raced.append(statement)
        rival = sqlite3.connect(app.config["DATABASE"], timeout=0, isolation_level=None)
        # Locking the rival out is also a fix.
        with closing(rival), suppress(sqlite3.OperationalError):
            rival.execute("INSERT INTO products (sku, name, unit_amount) VALUES ('CDN', 'Old', 1)")

    app.before_request(lambda: get_db().set_trace_callback(rival_gets_in_first))
    product = {"sku": "CDN", "name": "Edge cache", "unit_amount": 1500}

    response = client.put("/products/CDN", json={"name": "Edge cache", "unit_amount": 1500})

    assert raced
    assert response.json["name"] == "Edge cache"
    listed = [{key: row[key] for key in product} for row in client.get("/products").json]
    assert product in listed
