from app.main import app

client = app.test_client()


def test_reads_a_note():
    assert client.get("/notes/1").json["text"] == "Water the plants"


def test_adds_a_note():
    token = {"Authorization": "Bearer test-token"}
    note = client.post("/notes", json={"text": "Buy tea"}, headers=token).json
    assert client.get(f"/notes/{note['id']}").json["text"] == "Buy tea"
