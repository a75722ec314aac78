"""Documents and their versions, in the database."""

import hashlib

from app import db, extract
from app.errors import not_found
from app.ids import next_id

LABELS = ("public", "internal", "confidential")

CURRENT = """
    SELECT d.id, d.folder_id, d.title, d.label, d.version,
           v.filename, v.media_type, v.size, v.sha256, v.word_count, v.excerpt
    FROM documents d JOIN versions v ON v.document_id = d.id AND v.number = d.version
"""


def find_folder(folder_id):
    folder = db.one("SELECT * FROM folders WHERE id = ?", folder_id)
    if folder is None:
        raise not_found("folder")
    return folder


def used_bytes(folder_id):
    """Every version counts, not only the current one."""
    return db.one(
        "SELECT COALESCE(SUM(v.size), 0) FROM versions v"
        " JOIN documents d ON d.id = v.document_id WHERE d.folder_id = ?",
        folder_id,
    )[0]


def find_document(document_id):
    document = db.one("SELECT * FROM documents WHERE id = ?", document_id)
    if document is None:
        raise not_found("document")
    return document


def describe(document_id):
    return dict(db.one(f"{CURRENT} WHERE d.id = ?", document_id))


def describe_many(condition, values, limit=-1, offset=0):
    """Oldest first."""
    statement = f"{CURRENT} WHERE {condition} ORDER BY d.id LIMIT ? OFFSET ?"
    return [dict(row) for row in db.many(statement, *values, limit, offset)]


def current_file(document):
    return db.one(
        "SELECT filename, media_type, sha256, content FROM versions"
        " WHERE document_id = ? AND number = ?",
        document["id"],
        document["version"],
    )


def add_document(folder_id, title, label, upload):
    document_id = next_id("doc")
    db.insert("documents", id=document_id, folder_id=folder_id, title=title, label=label, version=0)
    return add_version(document_id, upload)


def add_version(document_id, upload):
    db.execute("UPDATE documents SET version = version + 1 WHERE id = ?", document_id)
    document = find_document(document_id)
    analysis = extract.analyse(upload.media_type, upload.content)
    db.insert(
        "versions",
        document_id=document_id,
        number=document["version"],
        filename=upload.filename,
        media_type=upload.media_type,
        size=len(upload.content),
        sha256=hashlib.sha256(upload.content).hexdigest(),
        content=upload.content,
        words=analysis.words,
        word_count=analysis.word_count,
        excerpt=analysis.excerpt,
    )
    return document


def change_document(document_id, title, label):
    db.execute("UPDATE documents SET title = ?, label = ? WHERE id = ?", title, label, document_id)
    return find_document(document_id)


def delete_document(document_id):
    db.execute("DELETE FROM documents WHERE id = ?", document_id)
