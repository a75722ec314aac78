# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import hashlib
import json

import pytest

NOTEBOOK = b'{"nbformat": 4,  "nbformat_minor": 5, "metadata": {}, "cells": []}'
FILES = {"a.txt": b"one\r\ntwo", "a.bin": b"\xff\x00\xfe", "a.ipynb": NOTEBOOK}


@pytest.fixture
def read(jp_fetch, jp_root_dir):
    for name, content in FILES.items():
        (jp_root_dir / name).write_bytes(content)

    async def body(name, **params):
        return (await jp_fetch("api/contents", name, params=params)).body.decode()

    return body


async def test_the_flag_gives_the_md5_of_the_bytes_on_disk(read):
    for name, content in FILES.items():
        for with_content in "01":
            reply = await read(name, md5="1", content=with_content)
            assert hashlib.md5(content).hexdigest() in reply
            assert (json.loads(reply)["content"] is not None) == (with_content == "1")


async def test_other_clients_still_get_sha256(read):
    await read("a.txt", md5="1")
    reply = await read("a.txt", hash="1")
    assert hashlib.sha256(FILES["a.txt"]).hexdigest() in reply
    assert hashlib.md5(FILES["a.txt"]).hexdigest() not in reply


async def test_a_directory_ignores_the_flag(read):
    assert "a.bin" in await read("", md5="1")


async def test_another_value_is_refused(read, jp_fetch):
    reply = await jp_fetch("api/contents/a.txt", params={"md5": "2"}, raise_error=False)
    assert reply.code >= 400
