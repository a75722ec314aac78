# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import json

import pytest
from jupyterlab_server import WorkspaceListApp

LAYOUT = {"layout-restorer:data": {"main": "notebook:thesis.ipynb"}}


@pytest.fixture
def save(jp_fetch, labserverapp):
    body = json.dumps({"data": LAYOUT, "metadata": {"id": "writing"}})
    return lambda: jp_fetch("lab/api/workspaces/writing", method="PUT", body=body)


async def test_only_the_list_leaves_the_layout_out(jp_fetch, save):
    await save()
    listing = (await jp_fetch("lab/api/workspaces")).body.decode()
    assert "writing" in listing
    assert "last_modified" in listing
    assert "thesis.ipynb" not in listing
    assert json.loads((await jp_fetch("lab/api/workspaces/writing")).body)["data"] == LAYOUT


async def test_the_command_still_lists_layouts(save, workspaces_dir, capsys):
    await save()
    command = WorkspaceListApp(workspaces_dir=str(workspaces_dir))
    command.initialize(["--json"])
    capsys.readouterr()
    command.start()
    assert "thesis.ipynb" in capsys.readouterr().out
