import os

from flask import Flask

from app import activity, auth, board, defects, drivers, errors, exports, store, trips, vehicles
from app.seed import seeded_store


def create_app():
    app = Flask(__name__)
    app.config["API_KEY"] = os.environ.get("FLEET_API_KEY", "dispatch-dev-key")
    errors.init_app(app)
    auth.init_app(app)
    store.init_app(app, seeded_store())
    for module in (activity, board, defects, drivers, exports, trips, vehicles):
        app.register_blueprint(module.bp)

    @app.get("/health")
    def health():
        return {"status": "ok"}

    return app
