from app.db import CarPark, Stay


def car_parks():
    return list(CarPark.select().order_by(CarPark.name))


def find_car_park(car_park_id):
    return CarPark.get_or_none(CarPark.id == car_park_id)


def name_is_taken(name):
    return CarPark.select().where(CarPark.name == name).exists()


def add_car_park(**fields):
    return find_car_park(CarPark.insert(**fields).execute())


def fees_of(car_park_id):
    """One for each stay, and None while the car is parked."""
    return [stay.fee for stay in Stay.select(Stay.fee).where(Stay.car_park_id == car_park_id)]


def stays(state, limit):
    query = Stay.select().order_by(Stay.id.desc()).limit(limit)
    if state:
        query = query.where(Stay.left_at.is_null(state == "parked"))
    return list(query)


def find_stay(stay_id):
    return Stay.get_or_none(Stay.id == stay_id)


def add_stay(**fields):
    return find_stay(Stay.insert(**fields).execute())


def finish_stay(stay_id, left_at, seconds, fee):
    Stay.update(left_at=left_at, seconds=seconds, fee=fee).where(Stay.id == stay_id).execute()
    return find_stay(stay_id)
