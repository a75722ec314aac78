from app.db import Bin, Movement, Part

HISTORY = 20


def bins():
    return list(Bin.select().order_by(Bin.aisle, Bin.label))


def find_bin(bin_id):
    return Bin.get_or_none(Bin.id == bin_id)


def add_bin(**fields):
    return Bin.create(**fields)


def parts(family, limit):
    query = Part.select().order_by(Part.sku).limit(limit)
    if family:
        query = query.where(Part.sku.startswith(family))
    return list(query)


def find_part(part_id):
    return Part.get_or_none(Part.id == part_id)


def find_sku(sku):
    return Part.get_or_none(Part.sku == sku)


def add_part(**fields):
    return Part.create(**fields)


def history(part):
    return list(part.movements.order_by(Movement.id.desc()).limit(HISTORY))


def move(part, kind, change, job):
    part.on_hand += change
    part.save()
    return Movement.create(part=part, kind=kind, change=change, job=job)


def remove(row):
    row.delete_instance()
