from flask import Blueprint

from app import activity, inputs
from app.errors import conflict
from app.models import Driver
from app.store import get_store

bp = Blueprint("drivers", __name__)

PHONE = r"\+[0-9]{7,15}"
LICENCE = r"[A-Z0-9]{5,18}"


def driver_json(driver):
    return {
        "id": driver.id,
        "name": driver.name,
        "depot": driver.depot,
        "phone": driver.phone,
        "licence_number": driver.licence_number,
        "active": driver.active,
    }


@bp.get("/drivers")
def list_drivers():
    return inputs.page(list(get_store().drivers.values()), driver_json)


@bp.post("/drivers")
def add_driver():
    store = get_store()
    data = inputs.body()
    name = inputs.text(data, "name", 60)
    depot = inputs.choice(data, "depot", store.depots)
    phone = licence = None
    if data.get("phone") is not None:
        phone = inputs.matching(data, "phone", PHONE, "+447700900123")
    # Yard staff have no licence on file, and only move vehicles inside the depot.
    if data.get("licence_number") is not None:
        licence = inputs.matching(data, "licence_number", LICENCE, "OKAFO851204AD9XK")
        if any(d.active and d.licence_number == licence for d in store.drivers.values()):
            raise conflict("licence_taken", "Another driver has that licence")
    driver = Driver(store.next_number("driver"), name, depot, phone, licence)
    store.drivers[driver.id] = driver
    activity.record(store, "driver_joined", driver=driver)
    return driver_json(driver), 201, {"Location": f"/drivers/{driver.id}"}


@bp.get("/drivers/<int:driver_id>")
def get_driver(driver_id):
    return driver_json(get_store().driver(driver_id))


@bp.delete("/drivers/<int:driver_id>")
def offboard_driver(driver_id):
    store = get_store()
    driver = store.driver(driver_id)
    if store.is_driving(driver):
        raise conflict("driver_unavailable", "The driver is out on a trip")
    if driver.active:
        driver.active = False
        activity.record(store, "driver_left", driver=driver)
    return "", 204
