# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import sqlite3
from contextlib import closing

import pytest

LINE = {"description": "Imported", "quantity": 1, "unit_amount": 100}


def import_line(app, **changes):
    with closing(sqlite3.connect(app.config["DATABASE"])) as db, db:
        db.execute(
            "INSERT INTO invoice_lines (invoice_id, description, quantity, unit_amount)"
            " VALUES (4, :description, :quantity, :unit_amount)",
            {**LINE, **changes},
        )


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("description", ""),
        pytest.param("description", "x" * 201, id="description-too-long"),
        ("quantity", 0),
        ("quantity", 1001),
        ("unit_amount", -1),
        ("unit_amount", 10_000_001),
    ],
)
def test_the_table_refuses_a_line_out_of_range(app, column, value):
    with pytest.raises(sqlite3.IntegrityError):
        import_line(app, **{column: value})


def test_the_table_takes_lines_at_the_limits(app, client):
    import_line(app, description="x", quantity=1, unit_amount=0)
    import_line(app, description="x" * 200, quantity=1000, unit_amount=10_000_000)

    assert len(client.get("/invoices/4").json["lines"]) == 3


def test_a_refused_line_leaves_no_invoice_behind(client):
    lines = [LINE, {**LINE, "quantity": 0}]
    client.post("/customers/1/invoices", json={"due_on": "2025-06-30", "lines": lines})

    assert len(client.get("/invoices").json) == 5
