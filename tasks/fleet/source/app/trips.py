from flask import Blueprint

from app import activity, inputs, naming
from app.errors import conflict
from app.models import Trip, now
from app.store import get_store

bp = Blueprint("trips", __name__)

MAX_DISTANCE = 5000


def trip_json(trip):
    store = get_store()
    return {
        "id": trip.id,
        "vehicle_id": trip.vehicle_id,
        "vehicle_label": naming.vehicle_label(store.vehicles[trip.vehicle_id]),
        "driver_id": trip.driver_id,
        "driver_name": store.drivers[trip.driver_id].name,
        "destination": trip.destination,
        "started_at": trip.started_at,
        "finished_at": trip.finished_at,
        "distance_km": trip.distance_km,
    }


def check_can_leave(store, vehicle, driver):
    status = store.status_of(vehicle)
    if status != "available":
        raise conflict("vehicle_unavailable", f"{vehicle.plate} is {status.replace('_', ' ')}")
    if not driver.active:
        raise conflict("driver_unavailable", "The driver has left")
    if driver.licence_number is None:
        raise conflict("driver_unavailable", "The driver has no licence on file")
    if store.is_driving(driver):
        raise conflict("driver_unavailable", "The driver is out on a trip")


@bp.get("/trips")
def list_trips():
    vehicle_id = inputs.query_integer("vehicle_id", 1, inputs.MAX_ID)
    trips = get_store().trips_in_order()[::-1]
    if vehicle_id:
        trips = [trip for trip in trips if trip.vehicle_id == vehicle_id]
    return inputs.page(trips, trip_json)


@bp.post("/trips")
def start_trip():
    store = get_store()
    data = inputs.body()
    vehicle_id = inputs.integer(data, "vehicle_id", 1, inputs.MAX_ID)
    driver_id = inputs.integer(data, "driver_id", 1, inputs.MAX_ID)
    destination = inputs.text(data, "destination", 80)
    vehicle, driver = store.vehicle(vehicle_id), store.driver(driver_id)
    check_can_leave(store, vehicle, driver)
    trip = Trip(store.next_trip_id(), vehicle.id, driver.id, destination, now())
    store.trips[trip.id] = trip
    activity.record(store, "trip_started", vehicle=vehicle, driver=driver, detail=destination)
    return trip_json(trip), 201, {"Location": f"/trips/{trip.id}"}


@bp.get("/trips/<trip_id>")
def get_trip(trip_id):
    return trip_json(get_store().trip(trip_id))


@bp.post("/trips/<trip_id>/finish")
def finish_trip(trip_id):
    store = get_store()
    trip = store.trip(trip_id)
    km = inputs.integer(inputs.body(), "distance_km", 0, MAX_DISTANCE)
    if trip.finished_at:
        raise conflict("already_finished", "The trip has already finished")
    trip.finished_at, trip.distance_km = now(), km
    vehicle, driver = store.vehicles[trip.vehicle_id], store.drivers[trip.driver_id]
    vehicle.odometer_km += km
    activity.record(
        store, "trip_finished", vehicle=vehicle, driver=driver, detail=naming.distance(km)
    )
    return trip_json(trip)
