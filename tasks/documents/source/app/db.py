import sqlite3
from pathlib import Path

from flask import current_app, g


def connection():
    """This request's connection. `with connection():` commits, or rolls back on an error."""
    if "db" not in g:
        g.db = sqlite3.connect(current_app.config["DATABASE"])
        g.db.row_factory = sqlite3.Row
        g.db.execute("PRAGMA foreign_keys = ON")
    return g.db


def close(error):
    if "db" in g:
        g.pop("db").close()


def create_tables():
    connection().executescript(Path(__file__).with_name("schema.sql").read_text())


def execute(statement, *values):
    return connection().execute(statement, values)


def one(statement, *values):
    return execute(statement, *values).fetchone()


def many(statement, *values):
    return execute(statement, *values).fetchall()


def insert(table, **values):
    marks = ", ".join("?" * len(values))
    execute(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", *values.values())
