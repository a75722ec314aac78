"""In-memory storage, filled from the seed when the process starts."""

from datetime import date
from itertools import count

COLUMNS = ("isbn", "title", "subtitle", "author", "genre", "price_cents", "cost_cents")
SEED_BOOKS = [
    (("9781900000011", "The Salt Road", "A Journey", "Ines Varga", "travel", 1499, 820), 12),
    (("9781900000028", "Winter Orchard", None, "Tom Okafor", "fiction", 999, 540), 4),
    (("9781900000035", "Small Hours", None, "Mei Lindqvist", "poetry", 850, 400), 0),
    (("9781900000042", "Tides", "How the Sea Moves", "Ravi Holt", "science", 2200, 1300), 7),
    (("9781900000059", "The Glass Ferry", None, "Tom Okafor", "fiction", 1099, 600), 640),
    (("9781900000066", "Night Trains", None, "Ines Varga", "travel", 1250, 700), 0),
]
SEED_REVIEWS = [
    ("bk-1", "Hannah", 5, "Made me want to pack a bag.", date(2025, 3, 2)),
    ("bk-1", "Luis", 3, None, date(2025, 4, 18)),
    ("bk-4", "Priya", 4, "Clear and well paced.", date(2025, 5, 9)),
]

books = {}
reviews = []
_ids = {}


def add_book(fields, on_hand=0):
    book = {name: fields.get(name) for name in COLUMNS}
    book.update(id=f"bk-{next(_ids['book'])}", on_hand=on_hand)
    books[book["id"]] = book
    return book


def remove_book(book_id):
    del books[book_id]
    reviews[:] = [review for review in reviews if review["book_id"] != book_id]


def add_review(book_id, reviewer, rating, comment, posted_on):
    review = {
        "id": f"rv-{next(_ids['review'])}",
        "book_id": book_id,
        "reviewer": reviewer,
        "rating": rating,
        "comment": comment,
        "posted_on": posted_on,
    }
    reviews.append(review)
    return review


def reset():
    books.clear()
    reviews.clear()
    _ids.update(book=count(1), review=count(1))
    for values, on_hand in SEED_BOOKS:
        add_book(dict(zip(COLUMNS, values, strict=True)), on_hand)
    for values in SEED_REVIEWS:
        add_review(*values)


reset()
