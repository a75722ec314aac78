# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
from typing import get_args, get_type_hints
from uuid import UUID

from tests.unit.conftest import create_run_dir, create_test_client

RUN = "0c0ffee0-0000-4000-8000-000000000001"
HANDLERS = (
    "get_run_log",
    "get_run_status",
    "cancel_run",
    "delete_run",
    "get_run_outputs_list",
    "get_run_outputs",
    "get_run_ro_crate",
)


def test_the_handlers_take_the_shared_type():
    from sapporo import routers
    from sapporo.validator import RunIdParam

    assert get_args(RunIdParam)[0] is UUID
    for name in HANDLERS:
        assert get_type_hints(getattr(routers, name), include_extras=True)["run_id"] == RunIdParam


def test_a_run_is_still_found_by_its_id(mocker, tmp_path):
    client = create_test_client(mocker, tmp_path)
    folder = create_run_dir(tmp_path, RUN)
    assert client.get(f"/runs/{RUN}/status").json()["run_id"] == RUN
    assert client.delete(f"/runs/{RUN}").is_success
    assert (folder / "state.txt").read_text() == "DELETED"
