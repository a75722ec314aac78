"""A small office's document store: folders, versions, search and links for outsiders."""

import os
import tempfile
from pathlib import Path

from flask import Flask

from app import (
    audit,
    auth,
    commands,
    db,
    documents,
    errors,
    folders,
    search,
    seed,
    shares,
    uploads,
)


def create_app(database=None):
    app = Flask(__name__)
    path = Path(database or os.environ.get("DOCUMENTS_DB") or Path(tempfile.mkdtemp(), "store.db"))
    app.config["DATABASE"] = path
    app.config["MAX_CONTENT_LENGTH"] = 2 * uploads.MAX_FILE_BYTES

    app.teardown_appcontext(db.close)
    app.before_request(auth.authenticate)
    errors.register(app)
    commands.register(app)
    for module in (folders, documents, shares, search, audit):
        app.register_blueprint(module.routes)

    @app.get("/health")
    def health():
        return {"status": "ok"}

    if not path.exists():
        with app.app_context():
            db.create_tables()
            seed.load()
    return app
