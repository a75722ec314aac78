"""The fleet's records, kept in memory. One request at a time works on them."""

import threading
from collections import Counter

from flask import current_app, g

from app.errors import not_found


class Store:
    def __init__(self):
        self.lock = threading.RLock()
        self.depots = {}
        self.vehicles = {}
        self.drivers = {}
        self.trips = {}
        self.defects = {}
        self.events = []
        self._counters = Counter()

    def next_number(self, kind):
        self._counters[kind] += 1
        return self._counters[kind]

    def next_trip_id(self):
        return f"TR-{self.next_number('trip'):06d}"

    def depot(self, code):
        return _find(self.depots, code, "depot")

    def vehicle(self, vehicle_id):
        return _find(self.vehicles, vehicle_id, "vehicle")

    def driver(self, driver_id):
        return _find(self.drivers, driver_id, "driver")

    def trip(self, trip_id):
        return _find(self.trips, trip_id, "trip")

    def defect(self, defect_id):
        return _find(self.defects, defect_id, "defect")

    def trips_in_order(self):
        """Oldest first."""
        return sorted(self.trips.values(), key=lambda trip: trip.id)

    def running_trips(self):
        return [trip for trip in self.trips.values() if trip.finished_at is None]

    def running_trip(self, vehicle):
        return next((t for t in self.running_trips() if t.vehicle_id == vehicle.id), None)

    def is_driving(self, driver):
        return any(trip.driver_id == driver.id for trip in self.running_trips())

    def defects_of(self, vehicle):
        return [defect for defect in self.defects.values() if defect.vehicle_id == vehicle.id]

    def open_defects(self, vehicle):
        return [defect for defect in self.defects_of(vehicle) if defect.resolved_at is None]

    def status_of(self, vehicle):
        if self.running_trip(vehicle):
            return "on_trip"
        if any(defect.severity == "dangerous" for defect in self.open_defects(vehicle)):
            return "off_road"
        return "available"


def _find(records, key, what):
    if key not in records:
        raise not_found(what)
    return records[key]


def get_store():
    return current_app.extensions["store"]


def init_app(app, store):
    app.extensions["store"] = store

    @app.before_request
    def take_lock():
        store.lock.acquire()
        g.locked = True

    @app.teardown_request
    def release_lock(_error):
        if g.pop("locked", False):
            store.lock.release()
