from flask import Blueprint

from app import activity, inputs
from app.errors import conflict
from app.models import Defect, now
from app.store import get_store

bp = Blueprint("defects", __name__)

SEVERITIES = ("minor", "major", "dangerous")


def defect_json(defect):
    return {
        "id": defect.id,
        "vehicle_id": defect.vehicle_id,
        "severity": defect.severity,
        "description": defect.description,
        "reported_at": defect.reported_at,
        "resolved_at": defect.resolved_at,
    }


@bp.get("/vehicles/<int:vehicle_id>/defects")
def list_defects(vehicle_id):
    store = get_store()
    return {"items": [defect_json(one) for one in store.defects_of(store.vehicle(vehicle_id))]}


@bp.post("/vehicles/<int:vehicle_id>/defects")
def report_defect(vehicle_id):
    store = get_store()
    vehicle = store.vehicle(vehicle_id)
    data = inputs.body()
    severity = inputs.choice(data, "severity", SEVERITIES)
    description = inputs.text(data, "description", 140)
    defect = Defect(store.next_number("defect"), vehicle.id, severity, description, now())
    store.defects[defect.id] = defect
    activity.record(store, "defect_reported", vehicle=vehicle, detail=description)
    return defect_json(defect), 201


@bp.post("/defects/<int:defect_id>/resolve")
def resolve_defect(defect_id):
    store = get_store()
    defect = store.defect(defect_id)
    if defect.resolved_at:
        raise conflict("already_resolved", "The defect has already been resolved")
    defect.resolved_at = now()
    vehicle = store.vehicles[defect.vehicle_id]
    activity.record(store, "defect_resolved", vehicle=vehicle, detail=defect.description)
    return defect_json(defect)
