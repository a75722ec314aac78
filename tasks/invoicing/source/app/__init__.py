import os
from pathlib import Path

from flask import Flask

from app import customers, db, errors, invoices, products


def create_app(database=None):
    app = Flask(__name__)
    app.config["API_KEY"] = os.environ.get("INVOICING_API_KEY", "billing-dev-key")
    app.config["DATABASE"] = database or Path(app.instance_path) / "invoicing.db"
    db.init_app(app)
    errors.init_app(app)
    app.register_blueprint(customers.bp)
    app.register_blueprint(invoices.bp)
    app.register_blueprint(products.bp)

    @app.get("/health")
    def health():
        return {"status": "ok"}

    return app
