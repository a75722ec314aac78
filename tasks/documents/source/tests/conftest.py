import io

import pytest

from app import create_app


@pytest.fixture
def app(tmp_path):
    return create_app(tmp_path / "test.db")


@pytest.fixture
def client(app):
    client = app.test_client()
    client.environ_base["HTTP_X_API_KEY"] = "records-dev-key"
    return client


@pytest.fixture
def send(client):
    def send(path, content, media_type="text/plain", **fields):
        file = (io.BytesIO(content), "note.txt", media_type)
        return client.post(path, data={"file": file, **fields})

    return send
