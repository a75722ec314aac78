"""The packing list that goes with a folder's paper originals to the off-site archive."""

from app import store


def entry(document):
    return {
        "barcode": document["id"],
        "title": document["title"],
        "restricted": document["label"] == "confidential",
        "sha256": document["sha256"],
    }


def build(folder):
    documents = store.describe_many("d.folder_id = ?", [folder["id"]])
    return {"box": folder["name"], "entries": [entry(document) for document in documents]}
