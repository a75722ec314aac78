# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import pytest
from tests.unit.conftest import create_run_dir, create_test_client

RUN = "0c0ffee0-0000-4000-8000-000000000001"
BROKEN = "0c0ffee0-0000-4000-8000-000000000002"
TAKEN = {
    *("SYSTEM_ERROR", "EXECUTOR_ERROR", "COMPLETE", "CANCELED", "CANCELING", "DELETED", "DELETING"),
    *("INITIALIZING", "QUEUED", "RUNNING", "PAUSED", None),
}


@pytest.fixture
def client(mocker, tmp_path):
    client = create_test_client(mocker, tmp_path)
    create_run_dir(tmp_path, RUN, state="RUNNING")
    create_run_dir(tmp_path, BROKEN, state="SYSTEM_ERROR")
    return client


def reconcile():
    from sapporo.database import init_db
    from sapporo.run import reconcile_runs

    reconcile_runs()
    init_db()


def test_a_vanished_run_is_told_apart_and_found_by_its_state(client):
    reconcile()
    state = client.get(f"/runs/{RUN}/status").json()["state"]
    assert state not in TAKEN
    for wanted, run_id in ((state, RUN), ("SYSTEM_ERROR", BROKEN)):
        runs = client.get("/runs", params={"state": wanted}).json()["runs"]
        assert [run["run_id"] for run in runs] == [run_id]


def test_it_is_settled_once(client):
    reconcile()
    reconcile()
    log = client.get(f"/runs/{RUN}").json()["run_log"]
    assert log["end_time"]
    assert len(log["system_logs"]) == 1
