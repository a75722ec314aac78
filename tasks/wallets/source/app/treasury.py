"""The totals that finance reconciles with the safeguarding account each morning."""

from flask import Blueprint

from app import db
from app.auth import operators_only

bp = Blueprint("treasury", __name__)

HELD = """
    SELECT currency, count(*) AS wallets, sum(balance)::bigint AS amount
    FROM wallets
    WHERE status <> 'closed'
    GROUP BY 1
    ORDER BY 1
"""

OUTFLOWS = """
    SELECT w.currency, p.status AS bucket, count(*) AS count, sum(p.amount)::bigint AS amount
    FROM payouts p JOIN wallets w ON w.id = p.wallet_id
    GROUP BY 1, 2
    ORDER BY 1, 2
"""


@bp.get("/treasury/position")
@operators_only
def get_position():
    return {"held": db.rows(HELD), "outflows": db.rows(OUTFLOWS)}
