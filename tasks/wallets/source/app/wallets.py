from flask import Blueprint

from app import db, inputs, ledger, records
from app.auth import operators_only
from app.errors import conflict

bp = Blueprint("wallets", __name__)

CURRENCIES = ("EUR", "GBP", "CHF")
METHODS = {"card": "Card top-up", "bank": "Bank top-up"}


def wallet_json(wallet):
    return {
        "id": wallet["id"],
        "customer_id": wallet["customer_id"],
        "currency": wallet["currency"],
        "balance": wallet["balance"],
        "status": wallet["status"],
    }


@bp.post("/wallets")
@operators_only
def open_wallet():
    data = inputs.body()
    customer_id = inputs.identifier(data, "customer_id")
    currency = inputs.choice(data, "currency", CURRENCIES)
    if records.customer(customer_id, lock=True)["closed_at"]:
        raise conflict("customer_closed", "The customer's account is closed")
    wallet = db.one(
        "INSERT INTO wallets (customer_id, currency) VALUES (%s, %s) RETURNING *",
        customer_id,
        currency,
    )
    return wallet_json(wallet), 201


@bp.get("/wallets/<int:wallet_id>")
def get_wallet(wallet_id):
    return wallet_json(records.wallet(wallet_id))


@bp.patch("/wallets/<int:wallet_id>")
@operators_only
def freeze_wallet(wallet_id):
    frozen = inputs.boolean(inputs.body(), "frozen")
    if records.wallet(wallet_id, lock=True)["status"] == "closed":
        raise conflict("wallet_unavailable", f"Wallet {wallet_id} is closed")
    wallet = db.one(
        "UPDATE wallets SET status = %s WHERE id = %s RETURNING *",
        "frozen" if frozen else "active",
        wallet_id,
    )
    return wallet_json(wallet)


@bp.post("/wallets/<int:wallet_id>/top-ups")
@operators_only
def top_up(wallet_id):
    data = inputs.body()
    amount = inputs.amount(data)
    method = inputs.choice(data, "method", tuple(METHODS))
    wallet = records.wallet(wallet_id, lock=True)
    ledger.check_active(wallet)
    entry = ledger.credit(wallet, amount, "top_up", METHODS[method])
    return {"entry_id": entry["id"], "amount": amount, "balance": entry["balance_after"]}, 201
