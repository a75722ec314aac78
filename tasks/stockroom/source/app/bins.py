from fastapi import APIRouter

from app import store
from app.schemas import BinOut, NewBin
from app.web import Id, found

router = APIRouter(prefix="/bins")


@router.get("", response_model=list[BinOut])
async def list_bins():
    return store.bins()


@router.post("", response_model=BinOut, status_code=201)
async def add_bin(body: NewBin):
    return store.add_bin(**body.dict())


@router.delete("/{bin_id}", status_code=204)
async def remove_bin(bin_id: Id):
    store.remove(found(store.find_bin(bin_id), "bin"))
