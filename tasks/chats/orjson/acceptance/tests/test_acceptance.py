# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PARCEL = "c15521b1-b3dc-450a-9daa-37e51b591d75"


def test_the_requirements_name_the_new_versions():
    listed = (ROOT / "requirements.txt").read_text().lower().replace(" ", "")

    assert "orjson==3.13.0" in listed


@pytest.mark.parametrize("path", ["/conversations", f"/conversations/{PARCEL}/messages", "/usage"])
def test_the_standard_encoder_writes_no_reply(client, monkeypatch, path):
    encoded, iterencode = [], json.JSONEncoder.iterencode

    def noting(self, value, *rest, **options):
        encoded.append(value)
        return iterencode(self, value, *rest, **options)

    monkeypatch.setattr(json.JSONEncoder, "iterencode", noting)

    assert client.get(path).json["data"]
    assert encoded == []


def test_the_app_imports_orjson():
    assert any("orjson" in file.read_text() for file in ROOT.glob("app/**/*.py"))
