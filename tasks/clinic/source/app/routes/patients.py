import json

from fastapi import APIRouter

from app import db
from app.auth import ANY_STAFF, FRONT_DESK
from app.models import NewPatient, PathId
from app.problems import Problem

router = APIRouter(prefix="/patients")


def present(row):
    return {
        "id": row["id"],
        "name": row["name"],
        "born_on": row["born_on"],
        "contact": {"phone": row["phone"], "email": row["email"]},
        "allergies": json.loads(row["allergies"]),
    }


@router.post("", status_code=201, dependencies=[FRONT_DESK])
async def register_patient(patient: NewPatient):
    inserted = db.run(
        "INSERT INTO patients (name, born_on, phone, email, allergies) VALUES (?, ?, ?, ?, ?)",
        patient.name,
        patient.born_on,
        patient.contact.phone,
        patient.contact.email,
        json.dumps(patient.allergies),
    )
    return present(db.by_id("patients", inserted.lastrowid))


@router.get("/{patient_id}", dependencies=[ANY_STAFF])
async def get_patient(patient_id: PathId):
    row = db.by_id("patients", patient_id)
    if row is None:
        raise Problem(404, "not-found", f"No patient {patient_id}")
    return present(row)
