import pytest
from fastapi.testclient import TestClient

from app import db
from app.main import app


@pytest.fixture
def client():
    db.reset()
    return TestClient(app, headers={"Authorization": "Bearer manager-5c1e"})


@pytest.fixture
def booking():
    slot = {"starts_at": "2031-04-01T10:00:00+01:00", "minutes": 20}
    return {"patient_id": 2, "clinician_id": 1, "room_id": 1, "slot": slot}


@pytest.fixture
def new_patient():
    return {"name": "Ivy Marsh", "born_on": "1990-01-31", "contact": {"phone": "+447700900199"}}
