def ids(response):
    return [item["id"] for item in response.json["items"]]


def test_health(app):
    assert app.test_client().get("/health").json == {"status": "ok"}


def test_tickets_need_a_token(app):
    assert app.test_client().get("/tickets").status_code == 401


def test_customers_see_only_their_own_tickets(customer):
    assert ids(customer.get("/tickets")) == [1, 3, 6]
    assert customer.get("/tickets/2").status_code == 404


def test_tickets_are_paged(admin):
    first = admin.get("/tickets?limit=4")
    assert ids(first) == [1, 2, 3, 4]
    assert ids(admin.get(f"/tickets?cursor={first.json['next_cursor']}")) == [5, 6, 7]


def test_opening_a_ticket(customer):
    response = customer.post("/tickets", json={"subject": "Printer on fire"})
    assert response.status_code == 201
    assert (response.json["requester"], response.json["priority"]) == ("cleo", "normal")


def test_a_ticket_needs_a_subject(customer):
    response = customer.post("/tickets", json={"priority": "low"})
    assert response.status_code == 422
    assert response.json["errors"][0]["field"] == "subject"


def test_closing_a_ticket_ends_the_conversation(admin):
    assert admin.patch("/tickets/3", json={"status": "closed"}).json["closed_at"]
    assert admin.post("/tickets/3/comments", json={"text": "Hello?"}).status_code == 409


def test_deleting_a_ticket(admin):
    admin.delete("/tickets/5")
    assert 5 not in ids(admin.get("/tickets"))


def test_a_reply_joins_the_thread(customer):
    customer.post("/tickets/1/comments", json={"text": "That worked."})
    assert ids(customer.get("/tickets/1/comments?limit=100")) == [1, 2, 4, 5]


def test_stats_are_for_staff(admin, customer):
    assert admin.get("/stats").json["open"] == 5
    assert customer.get("/stats").status_code == 403
