"""Links that let someone without a key download one document."""

import secrets

from flask import Blueprint

from app import audit, db, inputs, store
from app.downloads import send_document
from app.errors import Refusal, not_found

routes = Blueprint("shares", __name__)


@routes.post("/documents/<document_id>/shares")
def share_document(document_id):
    document = store.find_document(document_id)
    recipient = inputs.text(inputs.json_body("recipient"), "recipient", 80)
    if document["label"] == "confidential":
        raise Refusal(409, "not_shareable", "A confidential document cannot be shared")
    share = {"token": secrets.token_hex(16), "document_id": document_id, "recipient": recipient}
    with db.connection():
        db.insert("shares", **share)
        audit.record("shared", document)
    return share, 201


@routes.get("/shared/<token>")
def download_shared(token):
    share = db.one("SELECT document_id FROM shares WHERE token = ?", token)
    if share is None:
        raise not_found("link")
    document = store.find_document(share["document_id"])
    if document["label"] == "confidential":  # it was relabelled after the link went out
        raise not_found("link")
    return send_document(document)
