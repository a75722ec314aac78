# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
ID = "doc_000000000001"
TRAVEL = f"/documents/{ID}"
POLICIES = "/folders/fld_000000000001"
LINK = "/shared/5f0c1b7e9a3d4c62b8e07d1a4f6c2e93"


def restore(app, document_id=ID):
    return app.test_cli_runner().invoke(args=["restore-document", document_id]).exit_code


def visible(client):
    return {
        "listed": [row["title"] for row in client.get(f"{POLICIES}/documents").json["items"]],
        "packed": [row["title"] for row in client.get(f"{POLICIES}/manifest").json["entries"]],
        "found": [row["title"] for row in client.get("/search?q=trains").json["items"]],
        "used": client.get("/folders").json["items"][0]["used_bytes"],
    }


def test_a_deleted_document_is_out_of_reach(client, send):
    client.delete(TRAVEL)
    left = ["Fire drill"]
    assert visible(client) == {"listed": left, "packed": left, "found": [], "used": 46}
    for response in (
        client.get(TRAVEL),
        client.get(f"{TRAVEL}/content"),
        client.get(LINK),
        client.patch(TRAVEL, json={"title": "Back"}),
        client.post(f"{TRAVEL}/shares", json={"recipient": "Auditor"}),
        send(f"{TRAVEL}/versions", b"Walk."),
    ):
        assert response.status_code >= 400


def test_a_restore_brings_back_all_but_the_links(app, client, send):
    send(f"{TRAVEL}/versions", b"No more trains.")
    before = visible(client)
    client.delete(TRAVEL)
    assert restore(app) == 0
    assert visible(client) == before
    assert client.get(f"{TRAVEL}/content").data == b"No more trains."
    assert client.get(LINK).status_code >= 400


def test_only_a_deleted_document_is_restored(app, client):
    client.delete(TRAVEL)
    assert restore(app) == 0
    assert restore(app) != 0
    assert restore(app, "doc_000000009999") != 0
