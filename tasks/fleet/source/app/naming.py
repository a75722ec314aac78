"""How records are named for people."""


def vehicle_label(vehicle):
    return f"{vehicle.plate} ({vehicle.model})"


def distance(km):
    return f"{km:,} km"


def count(number, noun):
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
