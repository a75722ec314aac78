from flask import abort, g, request

from app import store

RANKS = {"customer": 0, "agent": 1, "admin": 2}
MINIMUM_ROLE = {
    "tickets.update_ticket": "agent",
    "tickets.delete_ticket": "admin",
    "staff.list_agents": "agent",
    "staff.stats": "agent",
}


def authenticate():
    if request.endpoint == "health":
        return
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    g.user = next((user for user in store.USERS if user["token"] == token), None)
    if scheme.lower() != "bearer" or g.user is None:
        abort(401, "Send a valid bearer token.")
    needed = MINIMUM_ROLE.get(request.endpoint, "customer")
    if RANKS[g.user["role"]] < RANKS[needed]:
        abort(403, f"This needs the {needed} role.")


def can_see(ticket):
    return g.user["role"] != "customer" or ticket["requester"] == g.user["handle"]
