from flask import Blueprint, request

from app import audit, db, inputs, store
from app.downloads import send_document
from app.errors import invalid
from app.uploads import read_upload

MAX_TITLE = 120

routes = Blueprint("documents", __name__)


@routes.get("/folders/<folder_id>/documents")
def list_documents(folder_id):
    store.find_folder(folder_id)
    return {"items": store.describe_many("d.folder_id = ?", [folder_id], *inputs.window())}


@routes.post("/folders/<folder_id>/documents")
def upload_document(folder_id):
    store.find_folder(folder_id)
    upload = read_upload("title", "label")
    title = inputs.text(request.form, "title", MAX_TITLE)
    label = inputs.choice(request.form, "label", store.LABELS, "internal")
    with db.connection():
        document = store.add_document(folder_id, title, label, upload)
        audit.record("uploaded", document)
    return store.describe(document["id"]), 201, {"Location": f"/documents/{document['id']}"}


@routes.get("/documents/<document_id>")
def get_document(document_id):
    store.find_document(document_id)
    return store.describe(document_id)


@routes.patch("/documents/<document_id>")
def change_document(document_id):
    document = store.find_document(document_id)
    body = inputs.json_body("title", "label")
    if not body:
        raise invalid("Send a title, a label or both")
    title = inputs.text(body, "title", MAX_TITLE, document["title"])
    label = inputs.choice(body, "label", store.LABELS, document["label"])
    with db.connection():
        audit.record("changed", store.change_document(document_id, title, label))
    return store.describe(document_id)


@routes.delete("/documents/<document_id>")
def delete_document(document_id):
    document = store.find_document(document_id)
    with db.connection():
        store.delete_document(document_id)
        audit.record("deleted", document)
    return "", 204


@routes.post("/documents/<document_id>/versions")
def upload_version(document_id):
    store.find_document(document_id)
    upload = read_upload()
    with db.connection():
        audit.record("revised", store.add_version(document_id, upload))
    return store.describe(document_id), 201


@routes.get("/documents/<document_id>/content")
def download(document_id):
    return send_document(store.find_document(document_id))
