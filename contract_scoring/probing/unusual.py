"""Valid values that code tends to forget, where the contract sets no bound against them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from contract_scoring.judging.shape import Shape
from contract_scoring.judging.values import Upload
from contract_scoring.probing.constraints import Option
from contract_scoring.probing.samples import bounds, items, plus, resized

_MARK = "unusual ("
_NOT_ASCII = "é李🙂"  # of two, three and four bytes in UTF-8
_PUNCTUATION = """O'Neil & "Sons" <5%> +1? """
_HUGE = (2**63, 2**63 - 1, 2**31 - 1)  # the later ones are for `format: int64` and `int32`
_LONG_TEXT = (5000, 1000)  # the second fits a URL
_LONG_LIST = (120, 20)
_BY_FORMAT = {
    "date": ("a leap day", "2032-02-29"),
    "date-time": ("an offset", "2031-05-06T07:08:09.123+05:30"),
    "email": ("a tagged address", "First.Last+probe@mail.example.com"),
}


def unusual_options(shape: Shape, value: Any, location: str) -> Iterator[Option]:
    if not shape.get("enum"):
        for label, values in _values(shape, value, location):
            yield "valid", f"{_MARK}{label})", values


def is_unusual(label_or_id: str) -> bool:
    return _MARK in label_or_id


def _values(shape: Shape, value: Any, location: str) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, str):
        yield from _strings(shape, value, location)
    elif type(value) in (int, float):
        low, high, step = bounds(shape)
        yield "zero", [0]
        if low is None:
            yield "negative", [-1, -step]
        if high is None:
            yield "huge", [*_HUGE, plus(0, step * 10**18)]
        if "number" in shape.types and value == int(value):
            yield "a fraction", [plus(value, 0.5), plus(value, -0.5)]
    elif isinstance(value, Upload):
        yield "empty", [replace(value, content=b"")]
        yield "not ASCII", [replace(value, name=f"{_NOT_ASCII} {value.name}")]
        yield "long", [replace(value, content=value.content + bytes(range(256)) * 256)]
    elif isinstance(value, list):
        yield "empty", [[]]
        if shape.get("maxItems") is None:
            counts = _LONG_LIST if all(isinstance(v, str | int | float) for v in value) else (3,)
            yield "long", [items(shape, value, count) for count in counts]
    elif isinstance(value, dict):
        yield "empty", [{}]


def _strings(shape: Shape, text: str, location: str) -> Iterator[tuple[str, list[Any]]]:
    if known := _BY_FORMAT.get(shape.get("format")):
        yield known[0], [known[1]]
        return
    yield "empty", [""]
    if shape.get("maxLength") is None:
        yield "long", [next(resized(text, length)) for length in _LONG_TEXT]
    if location not in ("header", "cookie"):
        yield "not ASCII", [*_led_by(_NOT_ASCII, text), *_led_by(_NOT_ASCII[0], text)]
        yield "punctuation", _led_by(_PUNCTUATION, text)


def _led_by(start: str, text: str) -> list[str]:
    return [start + text, (start + text)[: len(text) or 1]]
