import os
import secrets
import tempfile
from pathlib import Path

from flask import Flask, abort, request
from werkzeug.exceptions import HTTPException

from app import conversations, db, messages
from app.replies import reply

TOKEN = os.environ.get("CHATS_TOKEN", "widget-dev-token")
CODES = {400: "invalid_request", 401: "unauthorized", 404: "not_found", 409: "conflict"}


def create_app(database=None):
    app = Flask(__name__)
    app.config["DATABASE"] = database or Path(tempfile.mkdtemp()) / "chats.db"
    app.config["JSON_SORT_KEYS"] = False

    @app.before_first_request
    def prepare_database():
        db.prepare(app.config["DATABASE"])

    @app.before_request
    def require_token():
        given = request.headers.get("Authorization", "").encode()
        if request.endpoint != "health" and not secrets.compare_digest(
            given, f"Bearer {TOKEN}".encode()
        ):
            abort(401, "The token is missing or wrong")

    @app.errorhandler(HTTPException)
    def refused(error):
        code = CODES.get(error.code, "error")
        return reply({"code": code, "message": error.description}, error.code)

    @app.get("/health")
    def health():
        return reply({"status": "ok"})

    app.teardown_appcontext(db.close)
    app.register_blueprint(conversations.blueprint)
    app.register_blueprint(messages.blueprint)
    return app
