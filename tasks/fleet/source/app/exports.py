"""The journeys that the insurer prices the policy by."""

from flask import Blueprint

from app import inputs
from app.store import get_store

bp = Blueprint("exports", __name__)

LONG_HAUL_KM = 300


def journey_json(trip):
    store = get_store()
    vehicle, driver = store.vehicles[trip.vehicle_id], store.drivers[trip.driver_id]
    return {
        "reference": trip.id,
        "date": trip.started_at[:10],
        "registration": vehicle.plate.replace(" ", ""),
        "operator": driver.licence_number,
        "distance_km": trip.distance_km,
        "band": "long_haul" if trip.distance_km >= LONG_HAUL_KM else "local",
    }


@bp.get("/exports/journeys")
def export_journeys():
    finished = [trip for trip in get_store().trips_in_order() if trip.finished_at]
    return inputs.page(finished[::-1], journey_json)
