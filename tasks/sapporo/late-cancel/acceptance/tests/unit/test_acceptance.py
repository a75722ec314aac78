# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import pytest
from tests.unit.conftest import create_run_dir, create_test_client

RUN = "0c0ffee0-0000-4000-8000-000000000001"
ENDED = ["COMPLETE", "EXECUTOR_ERROR", "SYSTEM_ERROR", "CANCELED", "DELETING", "DELETED"]


@pytest.fixture
def client(mocker, tmp_path):
    return create_test_client(mocker, tmp_path)


def test_a_run_that_has_ended_is_not_cancelled(client, tmp_path):
    for state in ENDED:
        folder = create_run_dir(tmp_path, RUN, state=state)
        response = client.post(f"/runs/{RUN}/cancel")
        assert not response.is_success
        assert state in response.text
        assert (folder / "state.txt").read_text() == state


def test_a_run_under_way_is_still_cancelled(client, tmp_path):
    for state in ("INITIALIZING", "QUEUED", "RUNNING", "CANCELING"):
        folder = create_run_dir(tmp_path, RUN, state=state)
        assert client.post(f"/runs/{RUN}/cancel").is_success
        assert (folder / "state.txt").read_text() == "CANCELING"


def test_a_run_that_has_ended_can_be_deleted(client, tmp_path):
    folder = create_run_dir(tmp_path, RUN, state="COMPLETE")
    assert client.delete(f"/runs/{RUN}").is_success
    assert (folder / "state.txt").read_text() == "DELETED"
