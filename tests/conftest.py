import functools
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@functools.cache
def engine_answers():
    from harness.sandbox.engine import engine_answers

    return engine_answers()


def pytest_runtest_setup(item):
    if item.get_closest_marker("docker") and not engine_answers():
        pytest.skip("no Docker engine answers, so the Docker tests were skipped")


@pytest.fixture(scope="session")
def outside_data():
    """Third-party test data, which is kept beside the checkout and not in it."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the third-party test data is not beside this checkout")
    return folder
