from typing import Literal

from fastapi import APIRouter

from app import db
from app.auth import ANY_STAFF
from app.models import PathId
from app.problems import Problem

router = APIRouter(prefix="/clinicians", dependencies=[ANY_STAFF])


@router.get("")
async def list_clinicians(discipline: Literal["general", "physio", "dental"] | None = None):
    rows = db.run(
        "SELECT * FROM clinicians WHERE discipline = coalesce(?, discipline) ORDER BY id",
        discipline,
    )
    return {"data": [dict(row) for row in rows]}


@router.get("/{clinician_id}")
async def get_clinician(clinician_id: PathId):
    row = db.by_id("clinicians", clinician_id)
    if row is None:
        raise Problem(404, "not-found", f"No clinician {clinician_id}")
    return dict(row)
