# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import json

SCHEMA = {
    "type": "object",
    "properties": {
        "fontSize": {"type": "integer", "minimum": 6, "description": "Height of a letter"},
        "lineNumbers": {"type": "boolean", "description": "Numbers in the gutter"},
    },
}


async def test_every_mistake_is_reported(jp_fetch, labserverapp, schemas_dir, user_settings_dir):
    (schemas_dir / "editor").mkdir()
    (schemas_dir / "editor/plugin.json").write_text(json.dumps(SCHEMA))
    body = json.dumps({"raw": '{"fontSize": 2, "lineNumbers": 17}'})

    reply = await jp_fetch(
        "lab/api/settings/editor:plugin", method="PUT", body=body, raise_error=False
    )
    assert reply.code >= 400
    said = reply.body.decode()
    for part in ("fontSize", "2 is less than the minimum of 6", "lineNumbers", "17 is not of type"):
        assert part in said
    for setting in SCHEMA["properties"].values():
        assert setting["description"] not in said
    assert not list(user_settings_dir.rglob("*.jupyterlab-settings"))
