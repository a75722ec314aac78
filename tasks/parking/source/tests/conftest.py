import pytest
from fastapi.testclient import TestClient

from app.main import create_app


@pytest.fixture
def client(tmp_path):
    app = create_app(tmp_path / "parking.db")
    with TestClient(app, headers={"Authorization": "Bearer barrier-dev-token"}) as client:
        yield client
