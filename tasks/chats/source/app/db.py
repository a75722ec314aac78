import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from flask import current_app, g

sqlite3.register_converter("BOOLEAN", lambda raw: raw == b"1")
sqlite3.register_converter("DATETIME", lambda raw: datetime.fromisoformat(raw.decode()))


def prepare(path):
    if not Path(path).exists():
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(Path(__file__).with_name("setup.sql").read_text())


def _connection():
    if "db" not in g:
        g.db = sqlite3.connect(current_app.config["DATABASE"], detect_types=sqlite3.PARSE_DECLTYPES)
        g.db.row_factory = sqlite3.Row
    return g.db


def close(_error):
    if "db" in g:
        g.pop("db").close()


def rows(sql, *values):
    return [dict(row) for row in _connection().execute(sql, values)]


def row(sql, *values):
    return next(iter(rows(sql, *values)), None)


def write(sql, *values):
    with _connection() as connection:
        connection.execute(sql, values)
