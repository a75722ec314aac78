import pytest

from app.main import create_app


@pytest.fixture
def client(tmp_path):
    client = create_app(tmp_path / "chats.db").test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = "Bearer widget-dev-token"
    return client
