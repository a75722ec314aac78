from flask import Blueprint

from app import store
from app.responses import respond
from app.tickets import STATUSES

bp = Blueprint("staff", __name__)


@bp.get("/agents")
def list_agents():
    fields = ("handle", "name", "role")
    return respond({"items": [{key: user[key] for key in fields} for user in store.agents()]})


@bp.get("/stats")
def stats():
    tickets = list(store.tickets.values())
    counts = {status: sum(t["status"] == status for t in tickets) for status in STATUSES}
    waiting = [t["created_at"] for t in tickets if t["status"] == "open"]
    return respond({**counts, "oldest_open_at": min(waiting, default=None)})
