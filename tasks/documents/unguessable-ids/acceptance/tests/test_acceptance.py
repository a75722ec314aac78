# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import io
import os
from itertools import pairwise

from app import create_app

INBOX = "/folders/fld_000000000003"
TITLES = [f"Note {number}" for number in range(16)]


def upload_notes(client):
    for title in TITLES:
        file = (io.BytesIO(title.encode()), "note.txt", "text/plain")
        client.post(f"{INBOX}/documents", data={"file": file, "title": title})
    listed = {row["title"]: row["id"] for row in client.get(f"{INBOX}/documents").json["items"]}
    return [listed[title] for title in TITLES]


def test_new_ids_follow_no_order(client):
    ids = upload_notes(client)
    assert len(set(ids)) == len(TITLES)
    assert {a < b for a, b in pairwise(ids)} == {True, False}
    assert len(ids[0]) - len(os.path.commonprefix(ids)) >= 8


def test_another_store_gives_other_ids(client, tmp_path):
    other = create_app(tmp_path / "other.db").test_client()
    other.environ_base.update(client.environ_base)
    assert not set(upload_notes(client)) & set(upload_notes(other))


def test_new_and_old_ids_both_work(client):
    assert client.get(f"/documents/{upload_notes(client)[3]}/content").data == b"Note 3"
    assert client.get("/documents/doc_000000000001").json["title"] == "Travel policy"


def test_the_oldest_still_comes_first(client):
    upload_notes(client)
    everything = ["Party plans", "Old phone list", *TITLES]
    assert [row["title"] for row in client.get(f"{INBOX}/documents").json["items"]] == everything
    assert [row["title"] for row in client.get(f"{INBOX}/manifest").json["entries"]] == everything
    assert [row["title"] for row in client.get("/search?q=note").json["items"]] == TITLES
