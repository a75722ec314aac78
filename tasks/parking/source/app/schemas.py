import re
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Optional

from pydantic import BaseModel, condecimal, conint, constr, validator

MAX_ID = 1_000_000_000
MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)", re.IGNORECASE)


def with_offset(value):
    if not isinstance(value, str) or not MOMENT.fullmatch(value):
        raise ValueError("must be a date and time with an offset")
    return value.upper()


class Input(BaseModel):
    class Config:
        extra = "forbid"


class NewCarPark(Input):
    name: constr(strict=True, min_length=1, max_length=60)
    spaces: conint(strict=True, ge=1, le=5000)
    hourly_rate: condecimal(ge=0, le=100)
    free_minutes: conint(strict=True, ge=0, le=240) = 0

    @validator("hourly_rate", pre=True)
    def is_a_number(cls, value):
        if type(value) not in (int, float):
            raise ValueError("must be a number")
        return value


class Arrival(Input):
    car_park_id: conint(strict=True, ge=1, le=MAX_ID)
    plate: constr(strict=True, min_length=2, max_length=10)
    entered_at: datetime

    _entered_at = validator("entered_at", pre=True, allow_reuse=True)(with_offset)


class Departure(Input):
    left_at: datetime

    _left_at = validator("left_at", pre=True, allow_reuse=True)(with_offset)


class Output(BaseModel):
    class Config:
        orm_mode = True


class CarParkOut(Output):
    id: int
    name: str
    spaces: int
    hourly_rate: Decimal
    free_period: timedelta


class StayOut(Output):
    id: int
    car_park_id: int
    plate: str
    entered_at: datetime
    left_at: Optional[datetime] = None
    duration: Optional[timedelta] = None
    fee: Optional[Decimal] = None


class Takings(Output):
    car_park_id: int
    parked: int
    finished: int
    total: Decimal
