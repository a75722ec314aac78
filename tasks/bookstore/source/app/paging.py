from app.validation import Invalid


def page_of(rows, query):
    """The rows that ?limit= and ?offset= select, with the figures a pager needs."""
    try:
        limit = int(query.get("limit", 20))
        offset = int(query.get("offset", 0))
    except ValueError:
        raise Invalid("limit and offset must be whole numbers") from None
    if not 1 <= limit <= 50:
        raise Invalid("limit must be from 1 to 50")
    if offset < 0:
        raise Invalid("offset must not be negative")
    return rows[offset : offset + limit], {"total": len(rows), "limit": limit, "offset": offset}
