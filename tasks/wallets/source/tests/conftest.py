import os

import psycopg
import pytest

from app import create_app


@pytest.fixture
def database():
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
        connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        yield connection


@pytest.fixture
def app(database):
    return create_app()


def client_for(app, role):
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {app.config['TOKENS'][role]}"
    return client


@pytest.fixture
def client(app):
    return client_for(app, "operator")


@pytest.fixture
def support(app):
    return client_for(app, "support")
