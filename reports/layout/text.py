"""Numbers and untrusted text, as every format prints them."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the command line imports this module, and must not wait for SciPy
    from reports.stats.rates import Rate

UNDEFINED = "n/a"
# Control characters but tab and line feed, and the marks that reorder or break a line.
_ACTIVE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def visible(text: str) -> str:
    """Text that cannot restyle or reorder what is around it."""
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    return visible(text).replace("\n", "\\n").replace("\t", " ")


def _hundredths(share: float) -> str:
    """Whole, but never 0 or 100 for a share that is neither."""
    whole = f"{share * 100:.0f}"
    if share in (0, 1) or whole not in ("0", "100"):
        return whole
    tenths = f"{share * 100:.1f}"
    return {"0.0": "<0.1", "100.0": ">99.9"}.get(tenths, tenths)


def percent(share: float | None) -> str:
    return UNDEFINED if share is None else f"{_hundredths(share)}%"


def span(interval: tuple[float, float] | None) -> str:
    """An end may round outwards to 0 or 100, but never inwards."""
    if interval is None:
        return UNDEFINED
    low, high = interval
    return f"{_hundredths(0 if low <= 0.005 else low)}-{percent(1 if high >= 0.995 else high)}"


def fraction(rate: "Rate") -> str:
    return f"{rate.count}/{rate.total}"


def with_span(rate: "Rate") -> str:
    return UNDEFINED if rate.value is None else f"{percent(rate.value)} ({span(rate.interval)})"


def points(difference: float | None) -> str:
    if difference is None:
        return UNDEFINED
    whole = round(difference * 100)
    return f"{whole:+d}" if whole else "0"


def points_span(interval: tuple[float, float] | None) -> str:
    return UNDEFINED if interval is None else f"{points(interval[0])} to {points(interval[1])}"


def p_value(p: float | None) -> str:
    if p is None:
        return UNDEFINED
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Iterable[str], most: int = 4) -> str:
    """The first few names, and how many follow."""
    every = list(names)
    rest = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(every[:most]) + rest
