# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import re
from pathlib import Path

from sqlalchemy import event, inspect
from sqlalchemy.orm import Session

ROOT = Path(__file__).parents[1]


def test_the_requirements_name_the_new_versions():
    listed = (ROOT / "requirements.txt").read_text().lower().replace(" ", "")

    assert "sqlalchemy==2.1.10" in listed


def test_nothing_imports_peewee():
    imports = re.compile(r"^\s*(from|import) peewee\b", re.MULTILINE)

    assert [file.name for file in ROOT.glob("app/**/*.py") if imports.search(file.read_text())] == []


def test_parts_and_movements_are_related():
    from app.db import Movement, Part

    assert inspect(Part).relationships["movements"].mapper.class_ is Movement
    assert inspect(Movement).relationships["part"].mapper.class_ is Part


def test_reads_and_writes_go_through_a_session(client):
    seen = []

    def note(*_):
        seen.append(True)

    event.listen(Session, "after_begin", note)
    try:
        client.get("/parts")
        reads = len(seen)
        client.post("/bins", json={"label": "E1", "aisle": 5})
    finally:
        event.remove(Session, "after_begin", note)

    assert 0 < reads < len(seen)
