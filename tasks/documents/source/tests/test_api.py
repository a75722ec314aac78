INBOX = "/folders/fld_000000000003"
TRAVEL = "/documents/doc_000000000001"


def titles(response):
    return [document["title"] for document in response.json["items"]]


def test_a_key_is_needed(app):
    assert app.test_client().get("/folders").status_code == 401


def test_folder_names_are_unique(client):
    assert client.post("/folders", json={"name": "Minutes"}).json["used_bytes"] == 0
    assert client.post("/folders", json={"name": "Minutes"}).status_code == 409


def test_an_upload_is_listed_and_downloaded(client, send):
    send(f"{INBOX}/documents", b"Buy milk", title="Shopping")
    documents = client.get(f"{INBOX}/documents").json["items"]
    [mine] = [document for document in documents if document["title"] == "Shopping"]
    assert client.get(f"/documents/{mine['id']}/content").data == b"Buy milk"


def test_other_types_are_refused(send):
    assert send(f"{INBOX}/documents", b"<p>", "text/html", title="Page").status_code == 400


def test_a_new_version_replaces_the_content(client, send):
    send(f"{TRAVEL}/versions", b"Walk.")
    assert client.get(TRAVEL).json["version"] == 2
    assert client.get(f"{TRAVEL}/content").data == b"Walk."


def test_search_needs_every_word(client):
    assert titles(client.get("/search?q=receipt")) == ["Travel policy", "Party plans"]
    assert titles(client.get("/search?q=Receipt+trains")) == ["Travel policy"]


def test_a_link_works_without_a_key(app, client):
    token = client.post(f"{TRAVEL}/shares", json={"recipient": "Auditor"}).json["token"]
    assert app.test_client().get(f"/shared/{token}").data.startswith(b"Book trains")


def test_a_deleted_document_is_not_listed(client):
    client.delete("/documents/doc_000000000007")
    assert titles(client.get(f"{INBOX}/documents")) == ["Party plans"]


def test_a_change_is_audited(client):
    client.patch(TRAVEL, json={"title": "Travel rules"})
    assert client.get("/audit?limit=1").json["items"][0]["action"] == "changed"


def test_the_manifest_marks_confidential_papers(client):
    entries = client.get("/folders/fld_000000000002/manifest").json["entries"]
    assert [entry["restricted"] for entry in entries] == [False, True, False]


def test_stored_files_are_verified(app):
    assert app.test_cli_runner().invoke(args=["verify-files"]).exit_code == 0
