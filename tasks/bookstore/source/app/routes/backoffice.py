from datetime import date

from fastapi import APIRouter, Request, Response

from app import store, validation
from app.errors import error_response

router = APIRouter(prefix="/books")


@router.post("", status_code=201)
async def create_book(request: Request):
    body = await validation.read_json(request)
    validation.validate_book(body)
    if any(book["isbn"] == body["isbn"] for book in store.books.values()):
        return error_response(409, "duplicate_isbn", "That ISBN is already listed")
    book = store.add_book(body)
    data = {
        "id": book["id"],
        "isbn": book["isbn"],
        "title": book["title"],
        "author": book["author"],
        "genre": book["genre"],
        "price_cents": book["price_cents"],
        "cost_cents": book["cost_cents"],
        "in_stock": book["on_hand"] > 0,
    }
    if book["subtitle"]:
        data["subtitle"] = book["subtitle"]
    return data


@router.put("/{book_id}/price")
async def set_price(book_id: str, request: Request):
    book = store.books.get(book_id)
    if book is None:
        return error_response(404, "not_found", f"No book {book_id}")
    body = await validation.read_json(request)
    validation.validate_price(body)
    book["price_cents"] = body["price_cents"]
    data = {
        "id": book["id"],
        "isbn": book["isbn"],
        "title": book["title"],
        "author": book["author"],
        "genre": book["genre"],
        "price_cents": book["price_cents"],
        "cost_cents": book["cost_cents"],
        "in_stock": book["on_hand"] > 0,
    }
    if book["subtitle"]:
        data["subtitle"] = book["subtitle"]
    return data


@router.delete("/{book_id}")
async def delete_book(book_id: str):
    book = store.books.get(book_id)
    if book is None:
        return error_response(404, "not_found", f"No book {book_id}")
    store.remove_book(book["id"])
    return Response(status_code=204)


@router.get("/{book_id}/stock")
async def get_stock(book_id: str):
    book = store.books.get(book_id)
    if book is None:
        return error_response(404, "not_found", f"No book {book_id}")
    return {"book_id": book["id"], "on_hand": book["on_hand"]}


@router.post("/{book_id}/stock")
async def adjust_stock(book_id: str, request: Request):
    book = store.books.get(book_id)
    if book is None:
        return error_response(404, "not_found", f"No book {book_id}")
    body = await validation.read_json(request)
    validation.validate_adjustment(body)
    if book["on_hand"] + body["delta"] < 0:
        return error_response(409, "insufficient_stock", f"Only {book['on_hand']} on hand")
    book["on_hand"] += body["delta"]
    return {"book_id": book["id"], "on_hand": book["on_hand"]}


@router.post("/{book_id}/reviews", status_code=201)
async def add_review(book_id: str, request: Request):
    book = store.books.get(book_id)
    if book is None:
        return error_response(404, "not_found", f"No book {book_id}")
    body = await validation.read_json(request)
    validation.validate_review(body)
    return store.add_review(
        book["id"], body["reviewer"], body["rating"], body.get("comment"), date.today()
    )
