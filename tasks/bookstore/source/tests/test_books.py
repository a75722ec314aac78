def test_books_are_listed_a_page_at_a_time(client):
    page = client.get("/books?limit=2&offset=2").json()
    assert [book["id"] for book in page["items"]] == ["bk-3", "bk-4"]
    assert page["total"] == 6


def test_books_are_filtered_by_genre(client):
    page = client.get("/books?genre=poetry").json()
    assert [book["title"] for book in page["items"]] == ["Small Hours"]


def test_an_oversized_page_is_refused(client):
    assert client.get("/books?limit=500").status_code == 400


def test_a_book_is_fetched_by_id(client):
    book = client.get("/books/bk-1").json()
    assert (book["title"], book["subtitle"]) == ("The Salt Road", "A Journey")
    assert book["in_stock"] is True


def test_a_book_is_created(client, new_book):
    response = client.post("/books", json=new_book)
    assert response.status_code == 201
    assert response.json().items() >= new_book.items()


def test_creating_a_book_needs_the_token(client, new_book):
    del client.headers["Authorization"]
    assert client.post("/books", json=new_book).status_code == 401


def test_a_book_with_a_short_isbn_is_not_stored(client, new_book):
    client.post("/books", json={**new_book, "isbn": "123"})
    assert client.get("/books").json()["total"] == 6


def test_an_isbn_is_listed_once(client, new_book):
    client.post("/books", json=new_book)
    assert client.post("/books", json=new_book).status_code == 409


def test_a_price_is_changed(client):
    client.put("/books/bk-2/price", json={"price_cents": 799})
    assert client.get("/books/bk-2").json()["price_cents"] == 799


def test_a_deleted_book_is_gone(client):
    assert client.delete("/books/bk-6").status_code == 204
    assert client.get("/books/bk-6").status_code == 404
