import hashlib
import json
from dataclasses import asdict

from app import db, extract

MEDIA_TYPES = {"txt": "text/plain", "csv": "text/csv", "pdf": "application/pdf"}

FOLDERS = [("Policies", 50_000_000), ("Finance", 200_000_000), ("Inbox", 50_000_000)]

DOCUMENTS = [
    (1, "Travel policy", "public", "travel.txt", b"Book trains early and keep every receipt."),
    (1, "Fire drill", "internal", "drill.txt", b"Leave by the nearest stairs. Meet in the yard."),
    (2, "Mileage rates", "internal", "rates.csv", b"vehicle,rate\ncar,0.45\nbicycle,0.20\n"),
    (2, "Salary bands", "confidential", "bands.csv", b"band,from,to\nA,28000,34000\n"),
    (2, "Signed lease", "internal", "lease.pdf", b"%PDF-1.4\n% a scan\n%%EOF\n"),
    (3, "Party plans", "internal", "party.txt", b"Bring a dish. Hand in any receipt by Friday."),
    (3, "Old phone list", "internal", "phones.csv", b"name,extension\nReception,100\n"),
]

SHARES = [("5f0c1b7e9a3d4c62b8e07d1a4f6c2e93", 1, "Harbour Travel")]


def numbered(prefix, number):
    return f"{prefix}_{number:012d}"


def load_document(number, folder, title, label, filename, content):
    document = {
        "id": numbered("doc", number),
        "folder_id": numbered("fld", folder),
        "title": title,
        "label": label,
        "version": 1,
    }
    media_type = MEDIA_TYPES[filename.rpartition(".")[2]]
    db.insert("documents", **document)
    db.insert(
        "versions",
        document_id=document["id"],
        number=1,
        filename=filename,
        media_type=media_type,
        size=len(content),
        sha256=hashlib.sha256(content).hexdigest(),
        content=content,
        **asdict(extract.analyse(media_type, content)),
    )
    at = f"2026-02-{number:02d}T10:15:00Z"
    db.insert("audit", at=at, actor="records", action="uploaded", subject=json.dumps(document))


def load():
    with db.connection():
        for number, (name, quota) in enumerate(FOLDERS, 1):
            db.insert("folders", id=numbered("fld", number), name=name, quota_bytes=quota)
        for number, document in enumerate(DOCUMENTS, 1):
            load_document(number, *document)
        for token, number, to in SHARES:
            db.insert("shares", token=token, document_id=numbered("doc", number), recipient=to)
        db.insert("counters", name="fld", value=len(FOLDERS))
        db.insert("counters", name="doc", value=len(DOCUMENTS))
