"""Finding a record by its id. With `lock`, it is held until the request ends."""

from app import db
from app.errors import not_found


def _find(table, what, record_id, lock):
    row = db.one(f"SELECT * FROM {table} WHERE id = %s{' FOR UPDATE' if lock else ''}", record_id)
    if row is None:
        raise not_found(what)
    return row


def customer(customer_id, lock=False):
    return _find("customers", "customer", customer_id, lock)


def wallet(wallet_id, lock=False):
    return _find("wallets", "wallet", wallet_id, lock)


def payout(payout_id, lock=False):
    return _find("payouts", "payout", payout_id, lock)
