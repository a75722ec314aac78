"""Reads the count sheets that the scanners upload. Pydantic took too long over them."""

import json
from dataclasses import dataclass

MAX_COUNTS = 200
MAX_QUANTITY = 100_000


class BadSheet(ValueError):
    pass


@dataclass
class Count:
    sku: str
    quantity: int
    damaged: int = 0


@dataclass
class Sheet:
    counted_by: str
    counts: list


def _build(kind, value):
    try:
        return kind(**value)
    except TypeError:
        raise BadSheet(f"That is not a {kind.__name__.lower()}") from None


def _check_text(name, value, longest):
    if not isinstance(value, str) or not 1 <= len(value) <= longest:
        raise BadSheet(f"{name} must be text of 1 to {longest} characters")


def _check_quantity(name, value):
    if type(value) is not int or not 0 <= value <= MAX_QUANTITY:
        raise BadSheet(f"{name} must be a whole number from 0 to {MAX_QUANTITY}")


def _read_count(value):
    count = _build(Count, value)
    _check_text("sku", count.sku, 20)
    _check_quantity("quantity", count.quantity)
    _check_quantity("damaged", count.damaged)
    return count


def read_sheet(raw):
    try:
        value = json.loads(raw)
    except ValueError:
        raise BadSheet("The sheet is not JSON") from None
    sheet = _build(Sheet, value)
    _check_text("counted_by", sheet.counted_by, 40)
    if not isinstance(sheet.counts, list) or not 1 <= len(sheet.counts) <= MAX_COUNTS:
        raise BadSheet(f"counts must be a list of 1 to {MAX_COUNTS}")
    sheet.counts = [_read_count(count) for count in sheet.counts]
    return sheet
