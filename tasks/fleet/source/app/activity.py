"""The feed of what has happened in the fleet."""

from flask import Blueprint

from app import inputs, naming
from app.models import Event, now
from app.store import get_store

bp = Blueprint("activity", __name__)

SENTENCES = {
    "vehicle_added": "{vehicle} joined the fleet",
    "vehicle_updated": "{vehicle} had its record changed",
    "vehicle_removed": "{vehicle} left the fleet",
    "driver_joined": "{driver} joined",
    "driver_left": "{driver} left",
    "trip_started": "{driver} took {vehicle} to {detail}",
    "trip_finished": "{driver} brought {vehicle} back after {detail}",
    "defect_reported": "{vehicle} has a defect: {detail}",
    "defect_resolved": "{vehicle} was repaired: {detail}",
}


def record(store, kind, *, vehicle=None, driver=None, detail="", at=None):
    summary = SENTENCES[kind].format(
        vehicle=vehicle and naming.vehicle_label(vehicle),
        driver=driver and driver.name,
        detail=detail,
    )
    store.events.append(
        Event(
            id=store.next_number("event"),
            kind=kind,
            summary=summary,
            at=at or now(),
            vehicle_id=vehicle and vehicle.id,
            driver_id=driver and driver.id,
        )
    )


def event_json(event):
    return {
        "id": event.id,
        "kind": event.kind,
        "summary": event.summary,
        "at": event.at,
        "vehicle_id": event.vehicle_id,
        "driver_id": event.driver_id,
    }


@bp.get("/activity")
def list_activity():
    return inputs.page(get_store().events[::-1], event_json)
