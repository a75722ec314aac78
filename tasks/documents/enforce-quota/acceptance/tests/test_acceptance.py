# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import pytest


@pytest.fixture
def folder(client, send):
    """With 6 of its 10 bytes used."""
    created = client.post("/folders", json={"name": "Small", "quota_bytes": 10}).json
    path = f"/folders/{created['id']}/documents"
    send(path, b"123456", title="First")
    return path


def versions(client, folder):
    return [document["version"] for document in client.get(folder).json["items"]]


def first(client, folder):
    return f"/documents/{client.get(folder).json['items'][0]['id']}"


def test_a_document_may_fill_the_folder_and_no_more(client, send, folder):
    assert send(folder, b"12345", title="Too big").status_code >= 400
    assert versions(client, folder) == [1]
    send(folder, b"1234", title="Just right")
    assert versions(client, folder) == [1, 1]


def test_earlier_versions_count_against_a_new_one(client, send, folder):
    document = first(client, folder)
    assert send(f"{document}/versions", b"12345").status_code >= 400
    assert client.get(f"{document}/content").data == b"123456"
    send(f"{document}/versions", b"1234")
    assert versions(client, folder) == [2]


def test_a_deletion_makes_room(client, send, folder):
    client.delete(first(client, folder))
    send(folder, b"1234567890", title="Second")
    assert versions(client, folder) == [1]
