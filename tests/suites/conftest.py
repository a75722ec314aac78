import pytest

from suites.belief.scenarios import load_pack


@pytest.fixture(scope="session")
def published(outside_data):
    return outside_data / "belief"


@pytest.fixture(scope="session")
def pack():
    return load_pack()
