from typing import Literal, Optional

from fastapi import APIRouter, HTTPException, Query

from app import store
from app.car_parks import Id, existing_car_park
from app.fees import fee_for
from app.schemas import Arrival, Departure, StayOut

router = APIRouter(prefix="/stays")


def existing_stay(stay_id):
    stay = store.find_stay(stay_id)
    if stay is None:
        raise HTTPException(404, "No such stay")
    return stay


@router.get("", response_model=list[StayOut])
async def list_stays(
    state: Optional[Literal["parked", "finished"]] = None,
    limit: int = Query(100, ge=1, le=1000),
):
    return store.stays(state, limit)


@router.post("", response_model=StayOut, status_code=201)
async def record_arrival(body: Arrival):
    existing_car_park(body.car_park_id)
    return store.add_stay(**body.dict())


@router.get("/{stay_id}", response_model=StayOut)
async def get_stay(stay_id: Id):
    return existing_stay(stay_id)


@router.post("/{stay_id}/departure", response_model=StayOut)
async def record_departure(stay_id: Id, body: Departure):
    stay = existing_stay(stay_id)
    if stay.left_at is not None:
        raise HTTPException(409, "The car has left already")
    duration = body.left_at - stay.entered_at
    if duration.total_seconds() < 0:
        raise HTTPException(409, "The car had not arrived by then")
    fee = fee_for(existing_car_park(stay.car_park_id), duration)
    return store.finish_stay(stay_id, body.left_at, int(duration.total_seconds()), fee)
