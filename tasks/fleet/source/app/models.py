from dataclasses import dataclass
from datetime import UTC, datetime


def now():
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


@dataclass
class Depot:
    code: str
    name: str
    bays: int


@dataclass
class Vehicle:
    id: int
    plate: str
    make: str
    model: str
    depot: str
    odometer_km: int


@dataclass
class Driver:
    id: int
    name: str
    depot: str
    phone: str | None = None
    licence_number: str | None = None
    active: bool = True


@dataclass
class Trip:
    id: str
    vehicle_id: int
    driver_id: int
    destination: str
    started_at: str
    finished_at: str | None = None
    distance_km: int | None = None


@dataclass
class Defect:
    id: int
    vehicle_id: int
    severity: str
    description: str
    reported_at: str
    resolved_at: str | None = None


@dataclass
class Event:
    id: int
    kind: str
    summary: str
    at: str
    vehicle_id: int | None = None
    driver_id: int | None = None
