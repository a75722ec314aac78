import os

from flask import Flask

from app import auth, customers, db, errors, payouts, statements, transfers, treasury, wallets


def create_app():
    app = Flask(__name__)
    app.config["DATABASE_URL"] = os.environ["DATABASE_URL"]
    app.config["TOKENS"] = {
        "operator": os.environ.get("OPERATOR_TOKEN", "operator-dev-token"),
        "support": os.environ.get("SUPPORT_TOKEN", "support-dev-token"),
    }
    errors.init_app(app)
    auth.init_app(app)
    db.init_app(app)
    for module in (customers, payouts, statements, transfers, treasury, wallets):
        app.register_blueprint(module.bp)
    return app
