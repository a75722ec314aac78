# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
INBOX = "/folders/fld_000000000003/documents"
TRAVEL = "/documents/doc_000000000001"


def index(app):
    result = app.test_cli_runner().invoke(args=["index-pending"])
    assert result.exit_code == 0, result.output


def found(client, word):
    return [document["title"] for document in client.get(f"/search?q={word}").json["items"]]


def test_a_new_document_waits_for_the_command(app, client, send):
    send(INBOX, b"Feed the axolotl", title="Pets")
    [mine] = [row for row in client.get(INBOX).json["items"] if row["title"] == "Pets"]
    assert client.get(f"/documents/{mine['id']}/content").data == b"Feed the axolotl"
    assert not mine.get("word_count")
    assert found(client, "axolotl") == []
    index(app)
    assert found(client, "axolotl") == ["Pets"]
    document = client.get(f"/documents/{mine['id']}").json
    assert (document["word_count"], document["excerpt"]) == (3, "Feed the axolotl")


def test_so_does_a_new_version(app, client, send):
    send(f"{TRAVEL}/versions", b"Take the ferry")
    send(f"{TRAVEL}/versions", b"Take the zeppelin")
    assert found(client, "zeppelin") == []
    index(app)
    assert found(client, "zeppelin") == ["Travel policy"]
    assert found(client, "ferry") == []


def test_the_command_copes_with_a_deletion_and_with_no_work(app, client, send):
    send(f"{TRAVEL}/versions", b"Take the zeppelin")
    client.delete(TRAVEL)
    index(app)
    index(app)
    assert found(client, "zeppelin") == []
