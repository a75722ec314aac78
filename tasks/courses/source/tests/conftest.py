import os

import django
import pytest
from django.test import Client

os.environ["DJANGO_SETTINGS_MODULE"] = "app.settings"
django.setup()


class Caller:
    def __init__(self, token):
        self.client = Client(headers={"Authorization": f"Bearer {token}"})

    def get(self, path):
        return self.client.get(path)

    def post(self, path, **body):
        return self.client.post(path, body, content_type="application/json")

    def patch(self, path, **body):
        return self.client.patch(path, body, content_type="application/json")


@pytest.fixture(autouse=True)
def database():
    from app.database import reset_database

    reset_database()


@pytest.fixture
def registrar():
    return Caller("registrar-token")


@pytest.fixture
def tomas():
    return Caller("tomas-token")


@pytest.fixture
def mei():
    return Caller("mei-token")
