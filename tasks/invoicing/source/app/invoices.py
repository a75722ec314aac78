from flask import Blueprint, request

from app import inputs
from app.auth import require_key
from app.db import get_db, query, query_one
from app.errors import Invalid, error

bp = Blueprint("invoices", __name__)

TAX_PERCENT = 20


def find_invoice(invoice_id):
    return query_one("SELECT * FROM invoices WHERE id = ?", invoice_id)


def invoice_json(row):
    lines = [
        {**line, "taxable": bool(line["taxable"])}
        for line in query(
            "SELECT description, quantity, unit_amount, taxable FROM invoice_lines"
            " WHERE invoice_id = ? ORDER BY id",
            row["id"],
        )
    ]
    payments = query("SELECT amount FROM payments WHERE invoice_id = ?", row["id"])
    paid = sum(payment["amount"] for payment in payments)
    net = sum(line["quantity"] * line["unit_amount"] for line in lines)
    taxed = sum(line["quantity"] * line["unit_amount"] for line in lines if line["taxable"])
    total = net + taxed * TAX_PERCENT // 100
    head = {key: row[key] for key in ("id", "customer_id", "currency", "status", "due_on", "memo")}
    return {**head, "lines": lines, "total": total, "balance": total - paid}


@bp.get("/invoices")
@require_key
def list_invoices():
    limit, offset = inputs.page()
    status = None
    if "status" in request.args:
        status = inputs.choice(request.args, "status", ("draft", "open", "paid"))
    matching = "FROM invoices WHERE status = COALESCE(?, status)"
    total = query_one(f"SELECT COUNT(*) {matching}", status)[0]
    rows = query(f"SELECT * {matching} ORDER BY id LIMIT ? OFFSET ?", status, limit, offset)
    return [invoice_json(row) for row in rows], {"X-Total-Count": total}


@bp.post("/customers/<int:customer_id>/invoices")
@require_key
def create_invoice(customer_id):
    customer = query_one("SELECT * FROM customers WHERE id = ?", customer_id)
    if customer is None:
        return error(404, "not_found", "No such customer")
    data = inputs.body("due_on", "memo", "lines")
    due_on = inputs.day(data, "due_on")
    memo = None if data.get("memo") is None else inputs.text(data, "memo", 200)
    if not isinstance(data.get("lines"), list) or not 1 <= len(data["lines"]) <= 20:
        raise Invalid("lines must hold 1 to 20 items")
    lines = [inputs.line_item(line) for line in data["lines"]]
    with get_db() as db:
        invoice_id = db.execute(
            "INSERT INTO invoices (customer_id, currency, due_on, memo) VALUES (?, ?, ?, ?)",
            (customer_id, customer["currency"], due_on, memo),
        ).lastrowid
        db.executemany(
            "INSERT INTO invoice_lines VALUES (NULL, ?, ?, ?, ?, ?)",
            [(invoice_id, *line) for line in lines],
        )
    return invoice_json(find_invoice(invoice_id)), 201


@bp.get("/invoices/<int:invoice_id>")
@require_key
def get_invoice(invoice_id):
    invoice = find_invoice(invoice_id)
    if invoice is None:
        return error(404, "not_found", "No such invoice")
    return invoice_json(invoice)


@bp.delete("/invoices/<int:invoice_id>")
@require_key
def delete_invoice(invoice_id):
    invoice = find_invoice(invoice_id)
    if invoice is None:
        return error(404, "not_found", "No such invoice")
    if invoice["status"] != "draft":
        return error(409, "wrong_status", f"The invoice is {invoice['status']}")
    with get_db() as db:
        db.execute("DELETE FROM invoices WHERE id = ?", (invoice_id,))
    return "", 204


@bp.post("/invoices/<int:invoice_id>/issue")
@require_key
def issue_invoice(invoice_id):
    invoice = find_invoice(invoice_id)
    if invoice is None:
        return error(404, "not_found", "No such invoice")
    if invoice["status"] != "draft":
        return error(409, "wrong_status", f"The invoice is {invoice['status']}")
    with get_db() as db:
        db.execute("UPDATE invoices SET status = 'open' WHERE id = ?", (invoice_id,))
    return invoice_json(find_invoice(invoice_id))


@bp.post("/invoices/<int:invoice_id>/payments")
@require_key
def record_payment(invoice_id):
    invoice = find_invoice(invoice_id)
    if invoice is None:
        return error(404, "not_found", "No such invoice")
    if invoice["status"] != "open":
        return error(409, "wrong_status", f"The invoice is {invoice['status']}")
    data = inputs.body("amount", "method")
    amount = inputs.integer(data, "amount", 1, inputs.MAX_AMOUNT)
    method = inputs.choice(data, "method", ("card", "transfer"))
    with get_db() as db:
        db.execute("INSERT INTO payments VALUES (NULL, ?, ?, ?)", (invoice_id, amount, method))
        if invoice_json(invoice)["balance"] <= 0:
            db.execute("UPDATE invoices SET status = 'paid' WHERE id = ?", (invoice_id,))
    return invoice_json(find_invoice(invoice_id)), 201
