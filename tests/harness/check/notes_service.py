"""A service with random ids and times, whose faults are switched on by name."""

import uuid
from datetime import UTC, datetime

from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

FAULTS = ()


def make_app(faults):
    notes = {}

    def store(text, colour):
        key = str(uuid.uuid4())
        notes[key] = {"id": key, "text": text, "at": datetime.now(UTC).isoformat()}
        notes[key] |= {"colour": colour} if colour else {}
        return notes[key]

    def shown(note):
        extra = {"debug": str(uuid.uuid4())} if "debug" in faults else {}
        extra |= {"owner": "ana"} if "owner" in faults else {}
        extra |= {"at": None} if "null time" in faults and "colour" in note else {}
        extra |= {"at": datetime.now().timestamp()} if "numeric time" in faults else {}
        extra |= {"views": {str(uuid.uuid4()): "many"}} if "views" in faults else {}
        return note | extra

    def refuse(status):
        status = 422 if status == 400 and "422" in faults else status
        return JSONResponse({"error": f"refused at {datetime.now()}"}, status)

    async def collection(request):
        if request.method != "POST":
            if "list fails" in faults:
                return refuse(500)
            return JSONResponse([shown(notes[key]) for key in sorted(notes)])
        try:
            body = await request.json()
        except ValueError:
            return refuse(500 if "bad json fails" in faults else 400)
        if not isinstance(body, dict) or not isinstance(body.get("text"), str):
            return refuse(500 if "no text fails" in faults else 400)
        longest = 999 if "any length" in faults else 12 if "shorter" in faults else 20
        colours = ("red", "blue") if "needs colour" in faults else ("red", "blue", "none given")
        known = body.get("colour", "none given") in colours or "any colour" in faults
        if len(body["text"]) > longest or not known:
            return refuse(400)
        note = store(body["text"], body.get("colour"))
        return JSONResponse(shown(note), 200 if "200" in faults else 201)

    async def one(request):
        key = request.path_params["id"]
        if key not in notes or "lost" in faults:
            return refuse(404)
        if request.method == "DELETE":
            del notes[key]
            return Response(status_code=204)
        return JSONResponse(shown(notes[key]) | ({"text": 0} if "text is 0" in faults else {}))

    for text in ("milk", "eggs", "tea"):
        store(text, "red" if text == "tea" else None)
    routes = [
        Route("/notes", collection, methods=["GET", "POST"]),
        Route("/notes/{id}", one, methods=["GET", "DELETE"]),
    ]
    return Starlette(routes=routes)


app = make_app(FAULTS)
