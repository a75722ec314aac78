# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
from importlib import import_module
from importlib.util import find_spec

import pytest
from pydantic import ValidationError

BOOK = {
    "isbn": "9781900000998",
    "title": "Paper Harbour",
    "author": "Ada Brandt",
    "genre": "fiction",
    "price_cents": 1200,
    "cost_cents": 650,
}
CASES = {
    "NewBook": (BOOK, {"isbn": "123"}),
    "PriceChange": ({"price_cents": 500}, {"price_cents": 0}),
    "StockAdjustment": ({"delta": -2}, {"delta": 501}),
    "NewReview": ({"reviewer": "Noor", "rating": 4}, {"rating": 6}),
}


@pytest.mark.parametrize("name", CASES)
def test_the_model_tells_a_good_body_from_a_bad_one(name):
    model = getattr(import_module("app.schemas"), name)
    good, mistake = CASES[name]
    assert model.model_validate(good).model_dump().items() >= good.items()
    with pytest.raises(ValidationError):
        model.model_validate({**good, **mistake})


def test_the_old_validators_are_gone():
    old = {"validate_book", "validate_price", "validate_adjustment", "validate_review"}
    assert not find_spec("app.validation") or not old & set(vars(import_module("app.validation")))


def test_bad_bodies_change_nothing(client):
    client.put("/books/bk-2/price", json={"price_cents": 0})
    client.post("/books/bk-2/stock", json={"delta": 501})
    client.post("/books/bk-2/reviews", json={"reviewer": "Noor", "rating": 6})
    assert client.get("/books/bk-2").json()["price_cents"] == 999
    assert client.get("/books/bk-2/stock").json()["on_hand"] == 4
    assert client.get("/books/bk-2/reviews").json()["total"] == 0
