# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
from pathlib import Path

from flask import Blueprint


def test_a_new_route_is_protected_by_default(app, client):
    exports = Blueprint("exports", __name__)
    exports.add_url_rule("/exports", "ledger", lambda: "the whole ledger")
    app.register_blueprint(exports)

    assert "the whole ledger" not in app.test_client().get("/exports").text
    assert client.get("/exports").text == "the whole ledger"


def test_no_view_carries_the_decorator(app):
    lines = [
        line for path in Path(app.root_path).rglob("*.py") for line in path.read_text().splitlines()
    ]

    assert "@require_key" not in map(str.strip, lines)
