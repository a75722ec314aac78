"""Every change of a balance goes through here. Callers hold the wallet's lock."""

from app import db
from app.errors import conflict, declined

# Our e-money licence caps what one wallet may hold.
MAX_BALANCE = 5_000_000


def check_active(wallet):
    if wallet["status"] != "active":
        raise conflict("wallet_unavailable", f"Wallet {wallet['id']} is {wallet['status']}")


def credit(wallet, amount, kind, reference):
    if wallet["balance"] + amount > MAX_BALANCE:
        raise declined("limit_exceeded", f"Wallet {wallet['id']} cannot hold that much")
    return post(wallet, amount, kind, reference)


def debit(wallet, amount, kind, reference, payout_id=None):
    if amount > wallet["balance"]:
        raise declined("insufficient_funds", f"Wallet {wallet['id']} does not hold that much")
    return post(wallet, -amount, kind, reference, payout_id)


def post(wallet, amount, kind, reference, payout_id=None):
    """Moves the balance with no checks, and returns the new entry."""
    balance = db.one(
        "UPDATE wallets SET balance = balance + %s WHERE id = %s RETURNING balance",
        amount,
        wallet["id"],
    )["balance"]
    return db.one(
        "INSERT INTO entries (wallet_id, kind, amount, balance_after, reference, payout_id)"
        " VALUES (%s, %s, %s, %s, %s, %s) RETURNING *",
        wallet["id"],
        kind,
        amount,
        balance,
        reference,
        payout_id,
    )
