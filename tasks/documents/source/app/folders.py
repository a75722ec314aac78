from flask import Blueprint

from app import db, inputs, manifest, store
from app.errors import Refusal
from app.ids import next_id

DEFAULT_QUOTA = 50_000_000
MAX_QUOTA = 1_000_000_000

routes = Blueprint("folders", __name__)


def to_json(folder):
    return {
        "id": folder["id"],
        "name": folder["name"],
        "quota_bytes": folder["quota_bytes"],
        "used_bytes": store.used_bytes(folder["id"]),
    }


@routes.get("/folders")
def list_folders():
    folders = db.many("SELECT * FROM folders ORDER BY id LIMIT ? OFFSET ?", *inputs.window())
    return {"items": [to_json(folder) for folder in folders]}


@routes.post("/folders")
def create_folder():
    body = inputs.json_body("name", "quota_bytes")
    name = inputs.text(body, "name", 60)
    quota = inputs.integer(body, "quota_bytes", 1, MAX_QUOTA, DEFAULT_QUOTA)
    if db.one("SELECT 1 FROM folders WHERE name = ?", name):
        raise Refusal(409, "name_taken", "Another folder has that name")
    with db.connection():
        folder_id = next_id("fld")
        db.insert("folders", id=folder_id, name=name, quota_bytes=quota)
    return to_json(store.find_folder(folder_id)), 201


@routes.get("/folders/<folder_id>/manifest")
def folder_manifest(folder_id):
    return manifest.build(store.find_folder(folder_id))
