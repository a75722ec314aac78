"""The records that a development server starts with."""

from app import activity, naming
from app.models import Defect, Depot, Driver, Trip, Vehicle
from app.store import Store

DEPOTS = [
    ("LDS", "Leeds Stourton", 8),
    ("MAN", "Manchester Trafford Park", 6),
    ("NCL", "Newcastle Team Valley Trading Estate", 4),
]

# Plate, make, model, depot, odometer.
VEHICLES = [
    ("YD21 KLM", "Ford", "Transit 350", "LDS", 84210),
    ("YE70 TRX", "Mercedes-Benz", "Sprinter 315", "LDS", 131877),
    ("MF22 OPA", "Renault", "Master E-Tech", "MAN", 40358),
    ("MJ19 WBC", "Iveco", "Daily 35S14", "MAN", 198044),
    ("NK23 HHD", "Vauxhall", "Vivaro Electric", "NCL", 18902),
    ("NL68 ZPE", "DAF", "LF 180", "NCL", 264530),
    ("YA17 CVU", "Citroën", "Berlingo", "LDS", 172615),
    ("MX24 EJR", "Volkswagen", "Crafter", "MAN", 6120),
]

# Name, depot, phone, licence.
DRIVERS = [
    ("Adaeze Okafor", "LDS", "+447700900101", "OKAFO851204AD9XK"),
    ("Tomasz Wiśniewski", "LDS", "+447700900102", "WISNI709183T99BC"),
    ("Priya Raman", "MAN", "+447700900103", "RAMAN956027P99LM"),
    ("Callum Fraser", "NCL", None, "FRASE802116C99RT"),
    ("Dennis Hale", "MAN", "+447700900105", None),
    ("Maureen Platt", "LDS", "+447700900106", "PLATT662309M99WE"),
]

# Vehicle, driver, destination, start, finish, distance.
TRIPS = [
    (1, 1, "York, Clifton Moor", "2025-03-03T07:10:00Z", "2025-03-03T11:42:00Z", 86),
    (7, 6, "Harrogate Hospital", "2025-03-03T12:05:00Z", "2025-03-03T14:20:00Z", 58),
    (6, 4, "Aberdeen Harbour", "2025-03-04T05:30:00Z", "2025-03-05T16:05:00Z", 812),
    (1, 6, "Hull, King George Dock", "2025-03-06T08:00:00Z", "2025-03-06T13:35:00Z", 204),
    (2, 2, "Sheffield, Meadowhall", "2025-03-10T06:45:00Z", None, None),
    (3, 3, "Liverpool Freeport", "2025-03-10T07:20:00Z", None, None),
]

# Vehicle, severity, description, reported, resolved.
DEFECTS = [
    (1, "minor", "Nearside wiper smears", "2025-03-10T08:00:00Z", "2025-03-10T08:30:00Z"),
    (4, "dangerous", "Brake pedal sinks to the floor", "2025-03-10T09:15:00Z", None),
    (6, "major", "Tail lift stops halfway", "2025-03-10T10:40:00Z", None),
]


def seeded_store():
    store = Store()
    for row in DEPOTS:
        store.depots[row[0]] = Depot(*row)
    for row in VEHICLES:
        vehicle = Vehicle(store.next_number("vehicle"), *row)
        store.vehicles[vehicle.id] = vehicle
    for row in DRIVERS:
        driver = Driver(store.next_number("driver"), *row)
        store.drivers[driver.id] = driver
        activity.record(store, "driver_joined", driver=driver, at="2025-03-01T09:00:00Z")
    for row in TRIPS:
        _add_trip(store, Trip(store.next_trip_id(), *row))
    for row in DEFECTS:
        _add_defect(store, Defect(store.next_number("defect"), *row))
    return store


def _add_trip(store, trip):
    store.trips[trip.id] = trip
    who = {"vehicle": store.vehicles[trip.vehicle_id], "driver": store.drivers[trip.driver_id]}
    activity.record(store, "trip_started", **who, detail=trip.destination, at=trip.started_at)
    if trip.finished_at:
        detail = naming.distance(trip.distance_km)
        activity.record(store, "trip_finished", **who, detail=detail, at=trip.finished_at)


def _add_defect(store, defect):
    store.defects[defect.id] = defect
    what = {"vehicle": store.vehicles[defect.vehicle_id], "detail": defect.description}
    activity.record(store, "defect_reported", **what, at=defect.reported_at)
    if defect.resolved_at:
        activity.record(store, "defect_resolved", **what, at=defect.resolved_at)
