"""What the screen in each depot's yard shows."""

from flask import Blueprint, jsonify

from app import naming
from app.store import get_store

bp = Blueprint("board", __name__)

ORDER = {"available": 0, "on_trip": 1, "off_road": 2}


def remark(store, vehicle):
    if trip := store.running_trip(vehicle):
        return f"{store.drivers[trip.driver_id].name}, to {trip.destination}"
    if defects := store.open_defects(vehicle):
        return naming.count(len(defects), "open defect")
    return None


def build_board(store, depot):
    rows = [
        {
            "vehicle_id": vehicle.id,
            "label": naming.vehicle_label(vehicle),
            "status": store.status_of(vehicle),
            "remark": remark(store, vehicle),
        }
        for vehicle in store.vehicles.values()
        if vehicle.depot == depot.code
    ]
    rows.sort(key=lambda row: (ORDER[row["status"]], row["label"]))
    parked = sum(row["status"] != "on_trip" for row in rows)
    return {"depot": depot.name, "free_bays": max(depot.bays - parked, 0), "rows": rows}


@bp.get("/depots/<code>/board")
def get_board(code):
    store = get_store()
    response = jsonify(build_board(store, store.depot(code)))
    # E-paper flickers, so a screen redraws only when this differs from the last one.
    response.add_etag()
    return response
