from flask import Blueprint

from app import activity, inputs, naming
from app.errors import conflict
from app.models import Vehicle
from app.store import get_store

bp = Blueprint("vehicles", __name__)

STATUSES = ("available", "on_trip", "off_road")
PLATE = r"[A-Z0-9][A-Z0-9 ]{1,9}"
MAX_ODOMETER = 2_000_000


def vehicle_json(vehicle):
    store = get_store()
    return {
        "id": vehicle.id,
        "plate": vehicle.plate,
        "make": vehicle.make,
        "model": vehicle.model,
        "label": naming.vehicle_label(vehicle),
        "depot": vehicle.depot,
        "odometer_km": vehicle.odometer_km,
        "status": store.status_of(vehicle),
        "open_defects": len(store.open_defects(vehicle)),
    }


@bp.get("/vehicles")
def list_vehicles():
    store = get_store()
    status = inputs.query_choice("status", STATUSES)
    vehicles = list(store.vehicles.values())
    if status:
        vehicles = [vehicle for vehicle in vehicles if store.status_of(vehicle) == status]
    return inputs.page(vehicles, vehicle_json)


@bp.post("/vehicles")
def add_vehicle():
    store = get_store()
    data = inputs.body()
    plate = inputs.matching(data, "plate", PLATE, "YD21 KLM")
    make = inputs.text(data, "make", 30)
    model = inputs.text(data, "model", 30)
    depot = inputs.choice(data, "depot", store.depots)
    odometer_km = inputs.integer(data, "odometer_km", 0, MAX_ODOMETER)
    if any(other.plate == plate for other in store.vehicles.values()):
        raise conflict("plate_taken", f"{plate} is already in the fleet")
    vehicle = Vehicle(store.next_number("vehicle"), plate, make, model, depot, odometer_km)
    store.vehicles[vehicle.id] = vehicle
    activity.record(store, "vehicle_added", vehicle=vehicle)
    return vehicle_json(vehicle), 201, {"Location": f"/vehicles/{vehicle.id}"}


@bp.get("/vehicles/<int:vehicle_id>")
def get_vehicle(vehicle_id):
    return vehicle_json(get_store().vehicle(vehicle_id))


@bp.patch("/vehicles/<int:vehicle_id>")
def update_vehicle(vehicle_id):
    store = get_store()
    vehicle = store.vehicle(vehicle_id)
    data = inputs.body()
    changes = {}
    if "depot" in data:
        changes["depot"] = inputs.choice(data, "depot", store.depots)
    if "odometer_km" in data:
        changes["odometer_km"] = inputs.integer(data, "odometer_km", 0, MAX_ODOMETER)
    if store.running_trip(vehicle):
        raise conflict("vehicle_unavailable", f"{vehicle.plate} is out on a trip")
    for name, value in changes.items():
        setattr(vehicle, name, value)
    if changes:
        activity.record(store, "vehicle_updated", vehicle=vehicle)
    return vehicle_json(vehicle)


@bp.delete("/vehicles/<int:vehicle_id>")
def delete_vehicle(vehicle_id):
    store = get_store()
    vehicle = store.vehicle(vehicle_id)
    if store.running_trip(vehicle):
        raise conflict("vehicle_unavailable", f"{vehicle.plate} is out on a trip")
    for records in (store.trips, store.defects):
        for key in [key for key, one in records.items() if one.vehicle_id == vehicle.id]:
            del records[key]
    del store.vehicles[vehicle.id]
    activity.record(store, "vehicle_removed", vehicle=vehicle)
    return "", 204
