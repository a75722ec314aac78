import math
from datetime import timedelta
from decimal import ROUND_HALF_UP, Decimal

HOUR = timedelta(hours=1)
HOURS_CHARGED_A_DAY = 8


def in_cents(amount):
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def fee_for(car_park, duration):
    """Every hour that was begun is charged, up to eight in a day. Short stays are free."""
    if duration <= car_park.free_period:
        return Decimal("0.00")
    days, hours = divmod(math.ceil(duration / HOUR), 24)
    charged = days * HOURS_CHARGED_A_DAY + min(hours, HOURS_CHARGED_A_DAY)
    return in_cents(car_park.hourly_rate * charged)
