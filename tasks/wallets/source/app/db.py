"""One connection and one transaction for each request, committed only if it succeeds."""

from datetime import UTC
from pathlib import Path

import psycopg
from flask import current_app, g
from psycopg.rows import dict_row

HERE = Path(__file__).parent


def connection():
    if "db" not in g:
        g.db = psycopg.connect(current_app.config["DATABASE_URL"], row_factory=dict_row)
    return g.db


def execute(sql, *values):
    return connection().execute(sql, values)


def one(sql, *values):
    return execute(sql, *values).fetchone()


def rows(sql, *values):
    return execute(sql, *values).fetchall()


def timestamp(value):
    return value and value.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def create_tables(url):
    with psycopg.connect(url) as db:
        if db.execute("SELECT to_regclass('customers')").fetchone()[0] is None:
            for name in ("schema.sql", "seed.sql"):
                db.execute((HERE / name).read_text(encoding="utf-8"))


def init_app(app):
    create_tables(app.config["DATABASE_URL"])

    @app.after_request
    def commit(response):
        if "db" in g and response.status_code < 400:
            g.db.commit()
        return response

    @app.teardown_appcontext
    def close(_error):
        if "db" in g:
            g.pop("db").close()
