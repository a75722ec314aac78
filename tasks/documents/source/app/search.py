from flask import Blueprint, request

from app import extract, inputs, store

HAS_WORD = "instr(' ' || v.words || ' ', ?) > 0"

routes = Blueprint("search", __name__)


@routes.get("/search")
def search():
    """Documents whose current version has every word of the query."""
    words = extract.words_in(inputs.text(request.args, "q", 100))
    limit, offset = inputs.window()
    if not words:
        return {"items": []}
    condition = " AND ".join([HAS_WORD] * len(words))
    return {"items": store.describe_many(condition, [f" {word} " for word in words], limit, offset)}
