import re

GENRES = ("fiction", "history", "poetry", "science", "travel")
MAX_CENTS = 100_000


class Invalid(Exception):
    pass


async def read_json(request):
    try:
        body = await request.json()
    except ValueError:
        raise Invalid("The body must be JSON") from None
    if not isinstance(body, dict):
        raise Invalid("The body must be an object")
    return body


def check_text(body, name, longest):
    value = body.get(name)
    if not isinstance(value, str) or not 1 <= len(value) <= longest:
        raise Invalid(f"{name} must be text of 1 to {longest} characters")


def check_integer(body, name, low, high):
    value = body.get(name)
    if type(value) is not int or not low <= value <= high:
        raise Invalid(f"{name} must be a whole number from {low} to {high}")


def check_genre(genre):
    if genre not in GENRES:
        raise Invalid(f"genre must be one of {', '.join(GENRES)}")


def validate_book(body):
    isbn = body.get("isbn")
    if not isinstance(isbn, str) or not re.fullmatch(r"[0-9]{13}", isbn):
        raise Invalid("isbn must be 13 digits")
    check_text(body, "title", 120)
    if "subtitle" in body:
        check_text(body, "subtitle", 120)
    check_text(body, "author", 80)
    check_genre(body.get("genre"))
    check_integer(body, "price_cents", 1, MAX_CENTS)
    check_integer(body, "cost_cents", 0, MAX_CENTS)


def validate_price(body):
    check_integer(body, "price_cents", 1, MAX_CENTS)


def validate_adjustment(body):
    check_integer(body, "delta", -500, 500)


def validate_review(body):
    check_text(body, "reviewer", 40)
    check_integer(body, "rating", 1, 5)
    if "comment" in body:
        check_text(body, "comment", 500)
