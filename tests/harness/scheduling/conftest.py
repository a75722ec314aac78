import pytest

from harness.scheduling import policy
from tests.model_server import ModelServer


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(policy, "FIRST_BACKOFF", 0.001)
    with ModelServer(lambda _, user, seed, model: f"{user} {seed}", models=("m", "n")) as started:
        for name, value in started.env.items():
            monkeypatch.setenv(name, value)
        yield started
