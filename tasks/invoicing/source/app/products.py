import re

from flask import Blueprint

from app import inputs
from app.auth import require_key
from app.db import get_db, query, query_one
from app.errors import Invalid

bp = Blueprint("products", __name__)


@bp.get("/products")
def list_products():
    limit, offset = inputs.page()
    total = query_one("SELECT COUNT(*) FROM products")[0]
    rows = query("SELECT * FROM products ORDER BY sku LIMIT ? OFFSET ?", limit, offset)
    return [dict(row) for row in rows], {"X-Total-Count": total}


@bp.put("/products/<sku>")
@require_key
def save_product(sku):
    if not re.fullmatch("[A-Z0-9-]{2,20}", sku):
        raise Invalid("A SKU is 2 to 20 capitals, digits or dashes")
    data = inputs.body("name", "unit_amount")
    product = {
        "sku": sku,
        "name": inputs.text(data, "name", 80),
        "unit_amount": inputs.integer(data, "unit_amount", 0, inputs.MAX_AMOUNT),
    }
    with get_db() as db:
        if query_one("SELECT 1 FROM products WHERE sku = ?", sku) is None:
            db.execute("INSERT INTO products VALUES (:sku, :name, :unit_amount)", product)
            return product, 201
        db.execute(
            "UPDATE products SET name = :name, unit_amount = :unit_amount WHERE sku = :sku", product
        )
    return product
