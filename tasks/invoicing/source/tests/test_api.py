LINE = {"description": "Support", "quantity": 2, "unit_amount": 9000}


def draft(client, *lines):
    return client.post("/customers/3/invoices", json={"due_on": "2025-06-30", "lines": lines})


def test_health(app):
    assert app.test_client().get("/health").json == {"status": "ok"}


def test_invoices_need_a_key(app):
    assert app.test_client().get("/invoices").status_code == 401


def test_new_customer_is_listed(client):
    client.post("/customers", json={"name": "Dogwood Ltd", "currency": "GBP"})
    response = client.get("/customers?offset=3")
    assert [customer["name"] for customer in response.json] == ["Dogwood Ltd"]
    assert response.headers["X-Total-Count"] == "4"


def test_products_are_added_and_repriced(client):
    client.put("/products/BACKUP", json={"name": "Backups", "unit_amount": 700})
    client.put("/products/HOSTING", json={"name": "Hosting", "unit_amount": 2700})
    assert [p["unit_amount"] for p in client.get("/products").json] == [700, 2700, 9000]


def test_invoices_are_filtered_by_status(client):
    assert [invoice["id"] for invoice in client.get("/invoices?status=open").json] == [2, 3]


def test_only_taxable_lines_are_taxed(client):
    response = draft(client, LINE, {**LINE, "taxable": False})
    assert response.status_code == 201
    assert response.json["total"] == 39600


def test_zero_quantity_is_rejected(client):
    assert draft(client, {**LINE, "quantity": 0}).status_code == 400


def test_paying_in_full_settles_the_invoice(client):
    assert client.post("/invoices/4/issue").json["status"] == "open"
    paid = client.post("/invoices/4/payments", json={"amount": 21600, "method": "card"}).json
    assert (paid["status"], paid["balance"]) == ("paid", 0)


def test_only_drafts_can_be_deleted(client):
    assert client.delete("/invoices/2").status_code == 409
    client.delete("/invoices/5")
    assert client.get("/invoices/5").status_code == 404
