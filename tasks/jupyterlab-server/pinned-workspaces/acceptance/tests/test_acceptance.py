# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import json


async def test_a_workspace_outlives_deletion_until_it_is_unpinned(jp_fetch, labserverapp):
    async def save(pinned):
        body = json.dumps({"data": {}, "metadata": {"id": "lesson", "pinned": pinned}})
        await jp_fetch("lab/api/workspaces/lesson", method="PUT", body=body)

    async def listed():
        return json.loads((await jp_fetch("lab/api/workspaces")).body)["workspaces"]["ids"]

    await save(pinned=True)
    reply = await jp_fetch("lab/api/workspaces/lesson", method="DELETE", raise_error=False)
    assert reply.code >= 400
    assert b"pinned" in reply.body.lower()
    assert "lesson" in await listed()

    await save(pinned=False)
    await jp_fetch("lab/api/workspaces/lesson", method="DELETE")
    assert "lesson" not in await listed()
