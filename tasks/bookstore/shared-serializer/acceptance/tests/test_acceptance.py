# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import threading
from importlib import import_module

import pytest


@pytest.fixture
def calls():
    """Calls of book_json on the server's threads, however the handlers import it."""
    code = import_module("app.serializers").book_json.__code__
    seen = []

    def watch(frame, event, arg):
        if event == "call" and frame.f_code is code:
            seen.append(frame.f_code.co_name)

    threading.setprofile(watch)
    yield seen
    threading.setprofile(None)


def test_the_list_uses_book_json(client, calls):
    assert len(client.get("/books?limit=3").json()["items"]) == 3
    assert len(calls) >= 3


def test_fetching_uses_book_json(client, calls):
    assert client.get("/books/bk-2").json()["title"] == "Winter Orchard"
    assert calls


def test_creating_uses_book_json(client, calls, new_book):
    assert client.post("/books", json=new_book).json()["title"] == new_book["title"]
    assert calls


def test_repricing_uses_book_json(client, calls):
    assert client.put("/books/bk-2/price", json={"price_cents": 799}).json()["price_cents"] == 799
    assert calls
