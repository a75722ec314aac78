import pytest
from fastapi.testclient import TestClient

from app.main import create_app


@pytest.fixture
def client(tmp_path):
    app = create_app(tmp_path / "stockroom.db")
    with TestClient(app, headers={"X-API-Key": "workshop-dev-key"}) as client:
        yield client
