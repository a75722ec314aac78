# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
from importlib import import_module

import pytest
from fastapi import Request

from app import store
from app.main import app

REQUESTS = {
    "fetch": ("GET", "/books/bk-2", None),
    "delete": ("DELETE", "/books/bk-2", None),
    "reprice": ("PUT", "/books/bk-2/price", {"price_cents": 799}),
    "count": ("GET", "/books/bk-2/stock", None),
    "adjust": ("POST", "/books/bk-2/stock", {"delta": 1}),
    "reviews": ("GET", "/books/bk-2/reviews", None),
    "review": ("POST", "/books/bk-2/reviews", {"reviewer": "Noor", "rating": 4}),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_the_handler_depends_on_existing_book(client, monkeypatch, name):
    method, path, body = REQUESTS[name]
    existing_book = import_module("app.dependencies").existing_book
    lookups = []

    def stand_in(request: Request):
        lookups.append(request.url.path)
        return store.books["bk-2"]

    monkeypatch.setitem(app.dependency_overrides, existing_book, stand_in)
    assert client.request(method, path, json=body).is_success
    assert path in lookups
