from fastapi import Depends, Request

from app.problems import Problem

ROLE_BY_TOKEN = {
    "reception-91b4": "reception",
    "clinician-07dd": "clinician",
    "manager-5c1e": "manager",
}


def allow(*roles):
    async def check(request: Request):
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        role = ROLE_BY_TOKEN.get(token) if scheme.lower() == "bearer" else None
        if role is None:
            raise Problem(401, "unauthenticated", "Send a staff token")
        if role not in roles:
            raise Problem(403, "forbidden", f"Not open to the {role} role")

    return Depends(check)


ANY_STAFF = allow("reception", "clinician", "manager")
FRONT_DESK = allow("reception", "manager")
MEDICAL = allow("clinician", "manager")
