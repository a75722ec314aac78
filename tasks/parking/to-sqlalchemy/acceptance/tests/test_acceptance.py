# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import re
from pathlib import Path

from sqlalchemy import event
from sqlalchemy.orm import Session

ROOT = Path(__file__).parents[1]


def test_the_requirements_name_the_new_versions():
    listed = (ROOT / "requirements.txt").read_text().lower().replace(" ", "")

    assert "sqlalchemy==2.1.10" in listed


def test_nothing_imports_peewee():
    imports = re.compile(r"^\s*(from|import) peewee\b", re.MULTILINE)

    assert [
        file.name for file in ROOT.glob("app/**/*.py") if imports.search(file.read_text())
    ] == []


def test_reads_and_writes_go_through_a_session(client):
    queries, commits = [], []
    listeners = {
        "do_orm_execute": lambda state: queries.append(state),
        "after_commit": lambda session: commits.append(session),
    }
    for name, listener in listeners.items():
        event.listen(Session, name, listener)
    try:
        client.get("/stays")
        assert queries
        commits.clear()
        client.post("/car-parks", json={"name": "Quay", "spaces": 9, "hourly_rate": 2})
        assert commits
    finally:
        for name, listener in listeners.items():
            event.remove(Session, name, listener)
