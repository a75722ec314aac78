# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import json
from pathlib import Path

import fastapi.routing
import pytest

ROOT = Path(__file__).parents[1]


def test_the_requirements_name_the_new_versions():
    listed = (ROOT / "requirements.txt").read_text().lower().replace(" ", "")

    assert "msgspec==0.23.0" in listed


def test_the_response_class_encodes_what_only_msgspec_can():
    import msgspec

    from app.replies import MsgspecResponse

    assert json.loads(MsgspecResponse({"a": msgspec.Raw(b"[1]")}).body) == {"a": [1]}


@pytest.mark.parametrize(("path", "count"), [("/stays", 6), ("/car-parks", 3)])
def test_a_listing_is_returned_directly(client, monkeypatch, path, count):
    from app.replies import MsgspecResponse

    render, rendered = MsgspecResponse.render, []
    monkeypatch.setattr(
        MsgspecResponse, "render", lambda self, data: rendered.append(data) or render(self, data)
    )
    monkeypatch.delattr(fastapi.routing, "serialize_response")

    assert len(client.get(path).json()) == count
    assert len(rendered) == 1
