from fastapi import APIRouter, HTTPException, Request

from app import store
from app.sheets import BadSheet, read_sheet

router = APIRouter(prefix="/stocktakes")


@router.post("")
async def apply_stocktake(request: Request):
    try:
        sheet = read_sheet(await request.body())
    except BadSheet as error:
        raise HTTPException(400, str(error)) from None
    corrected, unknown = [], []
    for count in sheet.counts:
        part = store.find_sku(count.sku)
        if part is None:
            unknown.append(count.sku)
        elif change := max(count.quantity - count.damaged, 0) - part.on_hand:
            store.move(part, "counted", change, None)
            corrected.append({"sku": part.sku, "change": change})
    return {"counted_by": sheet.counted_by, "corrected": corrected, "unknown": unknown}
