import pytest

from providers.registry import load_provider
from tests.model_server import PROTOCOLS, ModelServer


@pytest.fixture
def server(monkeypatch):
    with ModelServer() as running:
        for name, value in running.env.items():
            monkeypatch.setenv(name, value)
        yield running


@pytest.fixture(params=PROTOCOLS)
def protocol(request):
    return request.param


@pytest.fixture
def connect(server):
    return lambda *names, **settings: load_provider(server.settings(*names, **settings))
