import sqlite3
from typing import Annotated, Literal

from fastapi import APIRouter, Query

from app import db
from app.auth import ANY_STAFF, FRONT_DESK, MEDICAL
from app.models import Booking, Note, PathId
from app.problems import Problem

router = APIRouter(prefix="/appointments")


def find(appointment_id):
    row = db.by_id("appointments", appointment_id)
    if row is None:
        raise Problem(404, "not-found", f"No appointment {appointment_id}")
    return row


def room_of(row):
    room = db.by_id("rooms", row["room_id"])
    return room and {"id": room["id"], "name": room["name"], "step_free": bool(room["step_free"])}


def present(row):
    patient = db.by_id("patients", row["patient_id"])
    clinician = db.by_id("clinicians", row["clinician_id"])
    return {
        "id": row["id"],
        "status": row["status"],
        "slot": {"starts_at": row["starts_at"], "minutes": row["minutes"]},
        "patient": {"id": patient["id"], "name": patient["name"]},
        "clinician": {"id": clinician["id"], "name": clinician["name"]},
        "room": room_of(row),
    }


@router.get("", dependencies=[ANY_STAFF])
async def list_appointments(
    status: Literal["booked", "cancelled"] | None = None,
    cursor: Annotated[str, Query(pattern=r"^p[0-9a-f]{8}$")] = "p00000000",
    limit: Annotated[int, Query(ge=1, le=100)] = 25,
):
    rows = db.run(
        "SELECT * FROM appointments WHERE id > ? AND status = coalesce(?, status)"
        " ORDER BY id LIMIT ?",
        int(cursor[1:], 16),
        status,
        limit + 1,
    ).fetchall()
    page = rows[:limit]
    next_cursor = f"p{page[-1]['id']:08x}" if len(rows) > limit else None
    return {"data": [present(row) for row in page], "next_cursor": next_cursor}


@router.post("", status_code=201, dependencies=[FRONT_DESK])
async def book_appointment(booking: Booking):
    for table, row_id in (
        ("patients", booking.patient_id),
        ("clinicians", booking.clinician_id),
        ("rooms", booking.room_id),
    ):
        if row_id is not None and db.by_id(table, row_id) is None:
            raise Problem(422, "unknown-reference", "No such patient, clinician or room")
    try:
        inserted = db.run(
            "INSERT INTO appointments (patient_id, clinician_id, room_id, starts_at, minutes)"
            " VALUES (?, ?, ?, ?, ?)",
            booking.patient_id,
            booking.clinician_id,
            booking.room_id,
            booking.slot.starts_at,
            booking.slot.minutes,
        )
    except sqlite3.IntegrityError:
        raise Problem(409, "not-bookable", "This appointment cannot be booked") from None
    return present(find(inserted.lastrowid))


@router.get("/{appointment_id}", dependencies=[ANY_STAFF])
async def get_appointment(appointment_id: PathId):
    return present(find(appointment_id))


@router.post("/{appointment_id}/cancel", dependencies=[FRONT_DESK])
async def cancel_appointment(appointment_id: PathId):
    if find(appointment_id)["status"] == "cancelled":
        raise Problem(409, "already-cancelled", "This appointment is already cancelled")
    db.run("UPDATE appointments SET status = 'cancelled' WHERE id = ?", appointment_id)
    return present(find(appointment_id))


@router.put("/{appointment_id}/note", dependencies=[MEDICAL])
async def write_note(appointment_id: PathId, note: Note):
    find(appointment_id)
    db.run("UPDATE appointments SET note = ? WHERE id = ?", note.text, appointment_id)
    return {"appointment_id": appointment_id, "text": note.text}
