from datetime import UTC, date, datetime
from typing import Annotated

from fastapi import Path
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

MAX_ID = 2**31 - 1


def real_day(text):
    return date.fromisoformat(text).isoformat()


def in_utc(text):
    try:
        moment = datetime.fromisoformat(text.upper()).astimezone(UTC)
    except OverflowError:
        raise ValueError("out of range") from None
    return moment.replace(microsecond=0).isoformat().replace("+00:00", "Z")


RFC_3339 = r"(?i)^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$"
Day = Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d$"), AfterValidator(real_day)]
Moment = Annotated[str, Field(pattern=RFC_3339), AfterValidator(in_utc)]
Name = Annotated[str, Field(min_length=1, max_length=80)]
Id = Annotated[int, Field(ge=1, le=MAX_ID)]
PathId = Annotated[int, Path(ge=1, le=MAX_ID)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Contact(Body):
    phone: str = Field(pattern=r"^\+[0-9]{8,15}$")
    email: str | None = Field(default=None, pattern=r"^[^@ ]+@[^@ ]+$")


class NewPatient(Body):
    name: Name
    born_on: Day
    contact: Contact
    allergies: list[Name] = Field(default=[], max_length=10)


class Slot(Body):
    starts_at: Moment
    minutes: int = Field(ge=10, le=60)


class Booking(Body):
    patient_id: Id
    clinician_id: Id
    room_id: Id | None = None
    slot: Slot


class Note(Body):
    text: str = Field(min_length=1, max_length=2000)
