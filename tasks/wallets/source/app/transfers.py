from flask import Blueprint

from app import db, inputs, ledger, records
from app.auth import operators_only
from app.errors import declined

bp = Blueprint("transfers", __name__)


def transfer_json(transfer, currency):
    return {
        "id": transfer["id"],
        "from_wallet_id": transfer["from_wallet_id"],
        "to_wallet_id": transfer["to_wallet_id"],
        "amount": transfer["amount"],
        "currency": currency,
        "reference": transfer["reference"],
        "created_at": db.timestamp(transfer["created_at"]),
    }


@bp.post("/transfers")
@operators_only
def make_transfer():
    data = inputs.body()
    from_id = inputs.identifier(data, "from_wallet_id")
    to_id = inputs.identifier(data, "to_wallet_id")
    amount = inputs.amount(data)
    reference = inputs.text(data, "reference", 80)

    # Locked in the order of their ids, so that opposite transfers cannot deadlock.
    locked = {key: records.wallet(key, lock=True) for key in sorted({from_id, to_id})}
    source, target = locked[from_id], locked[to_id]
    ledger.check_active(source)
    ledger.check_active(target)
    if from_id == to_id:
        raise declined("same_wallet", "A wallet cannot pay itself")
    if source["currency"] != target["currency"]:
        raise declined("currency_mismatch", "The wallets hold different currencies")

    ledger.debit(source, amount, "transfer_out", reference)
    ledger.credit(target, amount, "transfer_in", reference)
    transfer = db.one(
        "INSERT INTO transfers (from_wallet_id, to_wallet_id, amount, reference)"
        " VALUES (%s, %s, %s, %s) RETURNING *",
        from_id,
        to_id,
        amount,
        reference,
    )
    return transfer_json(transfer, source["currency"]), 201
