from urllib.parse import quote

from flask import Response

from app import store


def send_document(document):
    file = store.current_file(document)
    response = Response(file["content"], content_type=file["media_type"])
    name = quote(file["filename"], safe="")
    response.headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{name}"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "no-store"
    return response
