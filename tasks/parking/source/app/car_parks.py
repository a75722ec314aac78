from typing import Annotated

from fastapi import APIRouter, HTTPException, Path

from app import store
from app.fees import in_cents
from app.schemas import MAX_ID, CarParkOut, NewCarPark, Takings

router = APIRouter(prefix="/car-parks")

Id = Annotated[int, Path(ge=1, le=MAX_ID)]


def existing_car_park(car_park_id):
    car_park = store.find_car_park(car_park_id)
    if car_park is None:
        raise HTTPException(404, "No such car park")
    return car_park


@router.get("", response_model=list[CarParkOut])
async def list_car_parks():
    return store.car_parks()


@router.post("", response_model=CarParkOut, status_code=201)
async def add_car_park(body: NewCarPark):
    if store.name_is_taken(body.name):
        raise HTTPException(409, "A car park has that name already")
    fields = body.dict()
    fields["hourly_rate"] = in_cents(body.hourly_rate)
    return store.add_car_park(**fields)


@router.get("/{car_park_id}", response_model=CarParkOut)
async def get_car_park(car_park_id: Id):
    return existing_car_park(car_park_id)


@router.get("/{car_park_id}/takings", response_model=Takings)
async def get_takings(car_park_id: Id):
    existing_car_park(car_park_id)
    fees = store.fees_of(car_park_id)
    paid = [fee for fee in fees if fee is not None]
    return Takings(
        car_park_id=car_park_id,
        parked=len(fees) - len(paid),
        finished=len(paid),
        total=sum(paid),
    )
