from fastapi import APIRouter, Request

from app import store
from app.errors import error_response
from app.paging import page_of
from app.validation import check_genre

router = APIRouter(prefix="/books")


@router.get("")
async def list_books(request: Request, genre: str | None = None):
    books = list(store.books.values())
    if genre is not None:
        check_genre(genre)
        books = [book for book in books if book["genre"] == genre]
    books, pager = page_of(books, request.query_params)
    items = []
    for book in books:
        item = {
            "id": book["id"],
            "isbn": book["isbn"],
            "title": book["title"],
            "author": book["author"],
            "genre": book["genre"],
            "price_cents": book["price_cents"],
            "in_stock": book["on_hand"] > 0,
        }
        if book["subtitle"]:
            item["subtitle"] = book["subtitle"]
        items.append(item)
    return {"items": items, **pager}


@router.get("/{book_id}")
async def get_book(book_id: str):
    book = store.books.get(book_id)
    if book is None:
        return error_response(404, "not_found", f"No book {book_id}")
    data = {
        "id": book["id"],
        "isbn": book["isbn"],
        "title": book["title"],
        "author": book["author"],
        "genre": book["genre"],
        "price_cents": book["price_cents"],
        "in_stock": book["on_hand"] > 0,
    }
    if book["subtitle"]:
        data["subtitle"] = book["subtitle"]
    return data


@router.get("/{book_id}/reviews")
async def list_reviews(book_id: str, request: Request):
    book = store.books.get(book_id)
    if book is None:
        return error_response(404, "not_found", f"No book {book_id}")
    reviews = [review for review in store.reviews if review["book_id"] == book["id"]]
    reviews, pager = page_of(reviews, request.query_params)
    return {"items": reviews, **pager}
