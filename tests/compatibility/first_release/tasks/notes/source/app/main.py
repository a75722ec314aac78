from flask import Flask, request

app = Flask(__name__)
NOTES = {"1": {"id": "1", "text": "Water the plants", "author_ip": "192.0.2.1"}}


@app.get("/notes/<note_id>")
def get_note(note_id):
    note = NOTES.get(note_id)
    if note is None:
        return {"error": "no such note"}, 404
    return {"id": note["id"], "text": note["text"]}


@app.post("/notes")
def add_note():
    if request.headers.get("Authorization") != "Bearer test-token":
        return {"error": "bad token"}, 401
    body = request.get_json(silent=True)
    text = body.get("text") if isinstance(body, dict) else None
    if not isinstance(text, str) or not 1 <= len(text) <= 80:
        return {"error": "text must have 1 to 80 characters"}, 400
    note = {"id": str(len(NOTES) + 1), "text": text, "author_ip": request.remote_addr}
    NOTES[note["id"]] = note
    return {"id": note["id"], "text": note["text"]}, 201
