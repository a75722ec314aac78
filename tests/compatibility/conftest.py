import shutil
from pathlib import Path

import pytest

from benchmarks.planted import DEPOT, load_planted, serving

FIRST_RELEASE = Path(__file__).with_name("first_release")
collect_ignore = [FIRST_RELEASE.name]


@pytest.fixture
def stored(tmp_path):
    """A copy of what the first release wrote."""
    return shutil.copytree(FIRST_RELEASE, tmp_path / "stored")


@pytest.fixture
def depot_url():
    """Gives the address of a fresh depot, with the fault that is named."""
    depot = load_planted(DEPOT)
    with serving() as server:

        def restart(fault=""):
            server.app = depot.make_app(fault)
            return server.url

        yield restart
