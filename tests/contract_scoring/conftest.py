import pytest

from contract_scoring.sidecar import start_local_sidecar
from harness.locations import cache_dir, shipped


@pytest.fixture(scope="session")
def start_sidecar():
    """Starts a sidecar of the test's own, for tests that break theirs."""
    started = []
    cache = cache_dir()

    def start():
        started.append(start_local_sidecar(shipped("docker") / "sidecar" / "Driver.java", cache))
        return started[-1]

    yield start
    for sidecar in started:
        sidecar.close()


@pytest.fixture(scope="session")
def sidecar(start_sidecar):
    """One local JVM for the whole session: `UrlTarget(url, lambda: sidecar)`."""
    return start_sidecar()
