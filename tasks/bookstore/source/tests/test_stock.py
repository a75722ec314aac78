def test_a_delivery_adds_to_the_stock(client):
    client.post("/books/bk-3/stock", json={"delta": 5})
    assert client.get("/books/bk-3/stock").json()["on_hand"] == 5


def test_stock_never_goes_below_zero(client):
    assert client.post("/books/bk-2/stock", json={"delta": -5}).status_code == 409
