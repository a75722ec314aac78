from flask import Blueprint

from app import db, inputs, records

bp = Blueprint("statements", __name__)

LINES = """
    SELECT entries.*, left(payouts.iban, 2) AS country, right(payouts.iban, 4) AS ending
    FROM entries LEFT JOIN payouts ON payouts.id = entries.payout_id
    WHERE entries.wallet_id = %s AND entries.id < %s
    ORDER BY entries.id DESC
    LIMIT %s
"""


def line_json(line):
    bank = {"country": line["country"], "ending": line["ending"]} if line["payout_id"] else None
    return {
        "id": line["id"],
        "kind": line["kind"],
        "amount": line["amount"],
        "balance_after": line["balance_after"],
        "reference": line["reference"],
        "bank": bank,
        "created_at": db.timestamp(line["created_at"]),
    }


@bp.get("/wallets/<int:wallet_id>/statement")
def get_statement(wallet_id):
    limit = inputs.query_integer("limit", 1, 100, default=25)
    before = inputs.query_integer("before", 1, inputs.MAX_ID, default=inputs.MAX_ID)
    wallet = records.wallet(wallet_id)
    lines = db.rows(LINES, wallet["id"], before, limit + 1)
    return {
        "currency": wallet["currency"],
        "lines": [line_json(line) for line in lines[:limit]],
        "next_before": lines[limit - 1]["id"] if len(lines) > limit else None,
    }
