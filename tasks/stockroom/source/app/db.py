import sqlite3
from contextlib import closing
from pathlib import Path

import peewee

IntegrityError = peewee.IntegrityError

database = peewee.SqliteDatabase(None, pragmas={"foreign_keys": 1})


class Table(peewee.Model):
    class Meta:
        database = database


class Bin(Table):
    label = peewee.TextField()
    aisle = peewee.IntegerField()

    class Meta:
        table_name = "bins"


class Part(Table):
    sku = peewee.TextField()
    name = peewee.TextField()
    bin = peewee.ForeignKeyField(Bin)
    reorder_level = peewee.IntegerField(null=True)
    on_hand = peewee.IntegerField(default=0)

    class Meta:
        table_name = "parts"


class Movement(Table):
    part = peewee.ForeignKeyField(Part, backref="movements")
    kind = peewee.TextField()
    change = peewee.IntegerField()
    job = peewee.TextField(null=True)

    class Meta:
        table_name = "movements"


def open_database(path):
    if not Path(path).exists():
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(Path(__file__).with_name("setup.sql").read_text())
    database.init(str(path))


def transaction():
    return database.atomic()
