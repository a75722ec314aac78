from flask import Flask

from app import auth, comments, errors, staff, store, tickets
from app.responses import respond


def create_app():
    app = Flask(__name__)
    store.reset()
    errors.init_app(app)
    app.before_request(auth.authenticate)
    app.register_blueprint(tickets.bp)
    app.register_blueprint(comments.bp)
    app.register_blueprint(staff.bp)

    @app.get("/health")
    def health():
        return respond({"status": "ok"})

    return app
