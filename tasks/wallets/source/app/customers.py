from flask import Blueprint

from app import db, inputs, records
from app.auth import operators_only
from app.errors import conflict

bp = Blueprint("customers", __name__)

EMAIL = r"[^@ ]+@[^@ ]+"
PHONE = r"\+[0-9]{7,15}"


def customer_json(customer):
    wallets = db.rows("SELECT id FROM wallets WHERE customer_id = %s ORDER BY id", customer["id"])
    return {
        "id": customer["id"],
        "name": customer["name"],
        "email": customer["email"],
        "phone": customer["phone"],
        "verified": customer["verified"],
        "protected": customer["protected"],
        "wallet_ids": [wallet["id"] for wallet in wallets],
        "closed_at": db.timestamp(customer["closed_at"]),
    }


@bp.post("/customers")
@operators_only
def add_customer():
    data = inputs.body()
    phone = None
    if data.get("phone") is not None:
        phone = inputs.matching(data, "phone", PHONE, "+4915112345678")
    customer = db.one(
        "INSERT INTO customers (name, email, phone, verified, protected)"
        " VALUES (%s, %s, %s, %s, %s) ON CONFLICT (email) DO NOTHING RETURNING *",
        inputs.text(data, "name", 70),
        inputs.matching(data, "email", EMAIL, "ines@example.com"),
        phone,
        inputs.boolean(data, "verified", default=False),
        inputs.boolean(data, "protected", default=False),
    )
    if customer is None:
        raise conflict("email_taken", "Another customer has that email address")
    return customer_json(customer), 201


@bp.get("/customers/<int:customer_id>")
def get_customer(customer_id):
    return customer_json(records.customer(customer_id))


def check_nothing_is_owed(customer):
    wallets = db.rows(
        "SELECT balance FROM wallets WHERE customer_id = %s ORDER BY id FOR UPDATE", customer["id"]
    )
    if any(wallet["balance"] for wallet in wallets):
        raise conflict("funds_remain", "The customer's wallets must be emptied first")
    if db.one(
        "SELECT 1 FROM payouts JOIN wallets ON wallets.id = payouts.wallet_id"
        " WHERE wallets.customer_id = %s AND payouts.settled_at IS NULL",
        customer["id"],
    ):
        raise conflict("funds_remain", "A payout has not been settled yet")


@bp.delete("/customers/<int:customer_id>")
@operators_only
def close_customer(customer_id):
    customer = records.customer(customer_id, lock=True)
    if customer["closed_at"] is None:
        check_nothing_is_owed(customer)
        db.execute("UPDATE wallets SET status = 'closed' WHERE customer_id = %s", customer_id)
        db.execute("UPDATE customers SET closed_at = now() WHERE id = %s", customer_id)
    return "", 204
