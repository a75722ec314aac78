from typing import Literal, Optional

from pydantic import BaseModel, conint, constr, root_validator

MAX_ID = 1_000_000_000


class Input(BaseModel):
    class Config:
        extra = "forbid"


class NewBin(Input):
    label: constr(strict=True, min_length=1, max_length=20)
    aisle: conint(strict=True, ge=1, le=40)


class NewPart(Input):
    sku: constr(strict=True, max_length=20, regex=r"[A-Z]{2}-")
    name: constr(strict=True, min_length=1, max_length=80)
    bin_id: conint(strict=True, ge=1, le=MAX_ID)
    reorder_level: Optional[conint(strict=True, ge=0, le=10_000)]


class NewMovement(Input):
    kind: Literal["received", "issued"]
    quantity: conint(strict=True, ge=1, le=10_000)
    job: Optional[constr(strict=True, min_length=1, max_length=20)]

    @property
    def change(self):
        return self.quantity if self.kind == "received" else -self.quantity


class Output(BaseModel):
    class Config:
        orm_mode = True


class BinOut(Output):
    id: int
    label: str
    aisle: int


class MovementOut(Output):
    id: int
    kind: str
    change: int
    job: Optional[str]


class PartOut(Output):
    id: int
    sku: str
    name: str
    bin_id: int
    reorder_level: Optional[int]
    on_hand: int
    low: bool = False

    @root_validator(skip_on_failure=True)
    def is_low(cls, values):
        level = values["reorder_level"]
        return {**values, "low": level is not None and values["on_hand"] <= level}


class PartWithHistory(PartOut):
    movements: list[MovementOut]
