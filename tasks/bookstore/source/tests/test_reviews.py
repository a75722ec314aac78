def test_reviews_are_listed_oldest_first(client):
    page = client.get("/books/bk-1/reviews").json()
    assert [review["reviewer"] for review in page["items"]] == ["Hannah", "Luis"]


def test_a_review_is_added(client):
    response = client.post("/books/bk-2/reviews", json={"reviewer": "Noor", "rating": 4})
    assert response.status_code == 201
    assert client.get("/books/bk-2/reviews").json()["total"] == 1
