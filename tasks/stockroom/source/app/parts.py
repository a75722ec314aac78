from typing import Optional

from fastapi import APIRouter, HTTPException, Query

from app import store
from app.schemas import MovementOut, NewMovement, NewPart, PartOut, PartWithHistory
from app.web import Id, found

router = APIRouter(prefix="/parts")


@router.get("", response_model=list[PartOut])
async def list_parts(
    family: Optional[str] = Query(None, max_length=2, regex=r"^[A-Z]{2}$"),
    limit: int = Query(50, ge=1, le=200),
):
    return store.parts(family, limit)


@router.post("", response_model=PartOut, status_code=201)
async def add_part(body: NewPart):
    return store.add_part(**body.dict())


@router.get("/{part_id}", response_model=PartWithHistory)
async def get_part(part_id: Id):
    part = found(store.find_part(part_id), "part")
    return {**PartOut.from_orm(part).dict(), "movements": store.history(part)}


@router.delete("/{part_id}", status_code=204)
async def remove_part(part_id: Id):
    store.remove(found(store.find_part(part_id), "part"))


@router.post("/{part_id}/movements", response_model=MovementOut, status_code=201)
async def record_movement(part_id: Id, body: NewMovement):
    part = found(store.find_part(part_id), "part")
    if part.on_hand + body.change < 0:
        raise HTTPException(409, f"Only {part.on_hand} are left")
    return store.move(part, body.kind, body.change, body.job)
