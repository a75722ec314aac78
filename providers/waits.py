"""Reads the many ways in which servers say how long to wait."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from email.utils import parsedate_to_datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

_NUMBER = r"\d{1,15}(?:\.\d{1,15})?"
_DURATION = rf"(?:{_NUMBER}(?:ms|d|h|m|s))+"
_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}
_LONGEST = 40 * 86400  # no quota lasts longer than a month, so more is a server's mistake


def duration(text: str) -> float | None:
    """Seconds in "36s", "9m38.016s" or a bare number."""
    text = text.strip()
    if re.fullmatch(_NUMBER, text):
        return float(text)
    if not re.fullmatch(_DURATION, text):
        return None
    pairs = re.findall(rf"({_NUMBER})([a-z]+)", text)
    return sum(float(number) * _UNITS[unit] for number, unit in pairs)


def stated_wait(headers: Mapping[str, str], message: str, now: datetime) -> float | None:
    """The wait that the headers (with lower-case names) or the message ask for."""
    milliseconds = duration(headers.get("retry-after-ms", ""))
    said = re.search(rf"(?:try again|retry) in ({_DURATION})\b", message, re.IGNORECASE)
    waits = (
        None if milliseconds is None else milliseconds / 1000,
        duration(headers.get("retry-after", "")),
        _until_date(headers.get("retry-after", ""), now),
        duration(said[1].lower()) if said else None,
        _until_reset(headers.get("x-ratelimit-reset", ""), now),
    )
    return next((max(wait, 0.0) for wait in waits if wait is not None and wait < _LONGEST), None)


def next_midnight(now: datetime, zone: tzinfo) -> datetime:
    tomorrow = now.astimezone(zone).date() + timedelta(days=1)
    return datetime.combine(tomorrow, time(), zone).astimezone(UTC)


def quota_zone(provider: str) -> tzinfo:
    """The zone at whose midnight its daily quotas start again."""
    if provider != "gemini":
        return UTC
    try:
        return ZoneInfo("America/Los_Angeles")
    except ZoneInfoNotFoundError:
        return timezone(timedelta(hours=-8))  # an hour late in summer, but never early


def _until_date(text: str, now: datetime) -> float | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - now).total_seconds()


def _until_reset(text: str, now: datetime) -> float | None:
    """This header holds a wait, or a Unix time in seconds or milliseconds."""
    value = duration(text)
    if value is None or value < 1e9:
        return value
    return (value / 1000 if value > 1e11 else value) - now.timestamp()
