# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_requirements_name_the_new_versions():
    listed = (ROOT / "requirements.txt").read_text().lower().replace(" ", "")

    assert "flask==3.1.3" in listed
    assert "werkzeug==3.1.9" in listed


def test_a_new_database_is_prepared(client):
    assert len(client.get("/conversations").json["data"]) == 6
