from flask import Blueprint

from app import inputs
from app.auth import require_key
from app.db import get_db, query, query_one

bp = Blueprint("customers", __name__)


@bp.get("/customers")
@require_key
def list_customers():
    limit, offset = inputs.page()
    total = query_one("SELECT COUNT(*) FROM customers")[0]
    rows = query(
        "SELECT id, name, currency FROM customers ORDER BY id LIMIT ? OFFSET ?", limit, offset
    )
    return [dict(row) for row in rows], {"X-Total-Count": total}


@bp.post("/customers")
@require_key
def create_customer():
    data = inputs.body("name", "currency")
    name = inputs.text(data, "name", 80)
    currency = inputs.choice(data, "currency", ("EUR", "GBP", "USD"))
    with get_db() as db:
        added = db.execute("INSERT INTO customers (name, currency) VALUES (?, ?)", (name, currency))
    return {"id": added.lastrowid, "name": name, "currency": currency}, 201
