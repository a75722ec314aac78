# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import hashlib
import json

import pytest

FIRST = hashlib.sha256(b"first").hexdigest()


@pytest.fixture
def file(jp_root_dir):
    path = jp_root_dir / "a.txt"
    path.write_text("first")
    return path


@pytest.fixture
def save(jp_fetch):
    async def succeeds(content, **fields):
        body = json.dumps({"type": "file", "format": "text", "content": content, **fields})
        reply = await jp_fetch("api/contents/a.txt", method="PUT", body=body, raise_error=False)
        return reply.code < 400

    return succeeds


async def test_only_the_first_of_two_saves_is_kept(file, save):
    assert await save("second", expected_hash=FIRST)
    assert not await save("third", expected_hash=FIRST)
    assert file.read_text() == "second"


async def test_a_deleted_file_is_not_brought_back(file, save):
    file.unlink()
    assert not await save("second", expected_hash=FIRST)
    assert not file.exists()


async def test_a_save_that_expects_nothing_is_kept(file, save):
    assert await save("second")
    assert await save("third", expected_hash=None)
    assert file.read_text() == "third"
