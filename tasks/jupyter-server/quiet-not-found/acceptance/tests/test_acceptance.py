# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import json

import pytest


def errors_written(caplog):
    return [r for r in caplog.records if r.levelno >= 30 and "wrote error" in r.getMessage()]


@pytest.mark.parametrize("method, body", [("DELETE", None), ("PATCH", '{"path": "new.txt"}')])
async def test_a_missing_path_fails_quietly(jp_fetch, caplog, method, body):
    reply = await jp_fetch("api/contents/gone.txt", method=method, body=body, raise_error=False)
    assert reply.code >= 400
    assert b"gone.txt" in reply.body
    assert not errors_written(caplog)


async def test_other_errors_are_still_logged(jp_fetch, jp_root_dir, caplog):
    for name in ("a.txt", "b.txt"):
        (jp_root_dir / name).write_text(name)
    taken = json.dumps({"path": "b.txt"})
    await jp_fetch("api/contents/a.txt", method="PATCH", body=taken, raise_error=False)
    assert len(errors_written(caplog)) == 1
    await jp_fetch("api/contents/.hidden", method="DELETE", raise_error=False)
    assert len(errors_written(caplog)) == 2
