import sqlite3
from contextlib import closing
from pathlib import Path

from flask import current_app, g


def get_db():
    if "db" not in g:
        g.db = sqlite3.connect(current_app.config["DATABASE"])
        g.db.row_factory = sqlite3.Row
        g.db.execute("PRAGMA foreign_keys = ON")
    return g.db


def query(sql, *args):
    return get_db().execute(sql, args).fetchall()


def query_one(sql, *args):
    rows = query(sql, *args)
    return rows[0] if rows else None


def close_db(exc):
    if "db" in g:
        g.pop("db").close()


def init_app(app):
    path = Path(app.config["DATABASE"])
    path.parent.mkdir(exist_ok=True)
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        for script in ("schema.sql", "seed.sql"):
            connection.executescript(Path(__file__).with_name(script).read_text())
    app.teardown_appcontext(close_db)
