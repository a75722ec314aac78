from app import db


def next_id(prefix):
    db.execute(
        "INSERT INTO counters VALUES (?, 1) ON CONFLICT (name) DO UPDATE SET value = value + 1",
        prefix,
    )
    number = db.one("SELECT value FROM counters WHERE name = ?", prefix)["value"]
    return f"{prefix}_{number:012d}"
