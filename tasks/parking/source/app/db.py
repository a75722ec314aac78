import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import peewee

database = peewee.SqliteDatabase(None)


class Table(peewee.Model):
    class Meta:
        database = database


class CarPark(Table):
    name = peewee.TextField()
    spaces = peewee.IntegerField()
    hourly_rate = peewee.DecimalField(decimal_places=2)
    free_minutes = peewee.IntegerField()

    class Meta:
        table_name = "car_parks"

    @property
    def free_period(self):
        return timedelta(minutes=self.free_minutes)


class Stay(Table):
    car_park_id = peewee.IntegerField()
    plate = peewee.TextField()
    entered_at = peewee.DateTimeField()
    left_at = peewee.DateTimeField(null=True)
    seconds = peewee.IntegerField(null=True)
    fee = peewee.DecimalField(decimal_places=2, null=True)

    class Meta:
        table_name = "stays"

    @property
    def duration(self):
        return None if self.seconds is None else timedelta(seconds=self.seconds)


def open_database(path):
    if not Path(path).exists():
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(Path(__file__).with_name("setup.sql").read_text())
    database.init(str(path))


def close_database():
    database.close()
