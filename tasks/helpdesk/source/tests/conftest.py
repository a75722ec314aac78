import pytest

from app import create_app


@pytest.fixture
def app():
    return create_app()


def signed_in(app, handle):
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer token-{handle}"
    return client


@pytest.fixture
def admin(app):
    return signed_in(app, "ada")


@pytest.fixture
def customer(app):
    return signed_in(app, "cleo")
