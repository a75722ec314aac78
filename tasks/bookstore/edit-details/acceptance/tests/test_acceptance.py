# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
def test_only_the_fields_sent_are_changed(client):
    edited = client.patch("/books/bk-1", json={"title": "The Salt Roads", "genre": "history"})
    assert edited.json()["title"] == "The Salt Roads"
    book = client.get("/books/bk-1").json()
    assert (book["title"], book["genre"]) == ("The Salt Roads", "history")
    assert (book["subtitle"], book["author"]) == ("A Journey", "Ines Varga")


def test_null_removes_the_subtitle(client):
    client.patch("/books/bk-1", json={"subtitle": None})
    assert client.get("/books/bk-1").json().get("subtitle") is None


def test_other_keys_are_ignored(client):
    client.patch("/books/bk-2", json={"author": "T. Okafor", "price_cents": 1})
    book = client.get("/books/bk-2").json()
    assert (book["author"], book["price_cents"]) == ("T. Okafor", 999)


def test_a_bad_edit_changes_nothing(client):
    before = client.get("/books/bk-2").json()
    client.patch("/books/bk-2", json={"title": "Spring Orchard", "genre": "cookery"})
    assert client.get("/books/bk-2").json() == before
