"""Money on its way to a bank account.

It leaves the wallet when the payout is requested. The bank job collects the queue, sends each
payout, and settles it as paid or failed.
"""

from flask import Blueprint

from app import db, inputs, ledger, records
from app.auth import operators_only
from app.errors import conflict, declined

bp = Blueprint("payouts", __name__)

IBAN = r"[A-Z]{2}[0-9]{2}[A-Z0-9]{4}[0-9]{7,24}"
OUTCOMES = ("paid", "failed")


def payout_json(payout):
    return {
        "id": payout["id"],
        "wallet_id": payout["wallet_id"],
        "amount": payout["amount"],
        "account_holder": payout["account_holder"],
        "iban": payout["iban"],
        "status": payout["status"],
        "note": payout["note"],
        "created_at": db.timestamp(payout["created_at"]),
        "settled_at": db.timestamp(payout["settled_at"]),
    }


@bp.post("/payouts")
@operators_only
def request_payout():
    data = inputs.body()
    wallet_id = inputs.identifier(data, "wallet_id")
    amount = inputs.amount(data)
    holder = inputs.text(data, "account_holder", 70)
    iban = inputs.matching(data, "iban", IBAN, "DE89370400440532013000")

    wallet = records.wallet(wallet_id, lock=True)
    ledger.check_active(wallet)
    customer = records.customer(wallet["customer_id"])
    if not customer["verified"]:
        raise declined("not_eligible", "Only a verified customer can be paid out")

    payout = db.one(
        "INSERT INTO payouts (wallet_id, amount, account_holder, iban)"
        " VALUES (%s, %s, %s, %s) RETURNING *",
        wallet_id,
        amount,
        holder,
        iban,
    )
    ledger.debit(wallet, amount, "payout", f"Payout {payout['id']}", payout["id"])
    return payout_json(payout), 201


@bp.get("/payouts/<int:payout_id>")
def get_payout(payout_id):
    return payout_json(records.payout(payout_id))


@bp.get("/payout-queue")
@operators_only
def get_queue():
    limit = inputs.query_integer("limit", 1, 100, default=50)
    due = db.rows("SELECT * FROM payouts WHERE status = 'pending' ORDER BY id LIMIT %s", limit)
    return {"items": [payout_json(payout) for payout in due]}


@bp.post("/payouts/<int:payout_id>/settle")
@operators_only
def settle_payout(payout_id):
    data = inputs.body()
    outcome = inputs.choice(data, "outcome", OUTCOMES)
    note = inputs.text(data, "note", 200) if "note" in data else None

    wallet = records.wallet(records.payout(payout_id)["wallet_id"], lock=True)
    payout = records.payout(payout_id, lock=True)
    if payout["status"] != "pending":
        raise conflict("not_pending", f"The payout is {payout['status']}")
    if outcome == "failed":
        ledger.post(wallet, payout["amount"], "payout_returned", f"Payout {payout_id}", payout_id)
    payout = db.one(
        "UPDATE payouts SET status = %s, note = %s, settled_at = now() WHERE id = %s RETURNING *",
        outcome,
        note,
        payout_id,
    )
    return payout_json(payout)
