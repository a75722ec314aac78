import pytest
from fastapi.testclient import TestClient

from app import store
from app.auth import STAFF_TOKEN
from app.main import app


@pytest.fixture
def client():
    store.reset()
    return TestClient(app, headers={"Authorization": f"Bearer {STAFF_TOKEN}"})


@pytest.fixture
def new_book():
    return {
        "isbn": "9781900000998",
        "title": "Paper Harbour",
        "author": "Ada Brandt",
        "genre": "fiction",
        "price_cents": 1200,
        "cost_cents": 650,
    }
