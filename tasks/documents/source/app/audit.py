"""Who did what. An entry keeps its subject as it then was, and so outlives it."""

import json
from datetime import UTC, datetime

from flask import Blueprint, g

from app import db, inputs

routes = Blueprint("audit", __name__)


def record(action, subject):
    db.insert(
        "audit",
        at=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        actor=g.get("actor", "system"),
        action=action,
        subject=json.dumps(dict(subject)),
    )


def to_json(entry):
    return {
        "id": entry["id"],
        "at": entry["at"],
        "actor": entry["actor"],
        "action": entry["action"],
        "subject": json.loads(entry["subject"]),
    }


@routes.get("/audit")
def list_entries():
    entries = db.many("SELECT * FROM audit ORDER BY id DESC LIMIT ? OFFSET ?", *inputs.window())
    return {"items": [to_json(entry) for entry in entries]}
