# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import json

PLUGIN = "@jupyterlab/translation-extension:plugin"


async def test_the_list_tells_of_settings_that_no_longer_fit(
    jp_fetch, labserverapp, user_settings_dir
):
    file = user_settings_dir / "@jupyterlab/translation-extension/plugin.jupyterlab-settings"
    file.parent.mkdir(parents=True)
    file.write_text('{"locale": 49} // my dialling code')

    reply = (await jp_fetch("lab/api/settings")).body.decode()
    assert "49 is not of type" in reply
    assert "my dialling code" in reply
    entry = next(one for one in json.loads(reply)["settings"] if one["id"] == PLUGIN)
    assert entry["settings"] == {}
