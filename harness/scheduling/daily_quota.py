"""`requests_per_day`, counted on disk so that it holds across restarts, folders and processes."""

from dataclasses import dataclass
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Self

from filelock import FileLock
from msgspec import Struct

from harness.locations import cache_dir
from journal.disk import as_json, read_json, write_whole, writing
from journal.records import digest
from providers.faults import QuotaExhausted
from providers.protocol import ModelSettings
from providers.waits import next_midnight, quota_zone


class _Day(Struct, frozen=True):
    date: str
    requests: int


@dataclass(frozen=True)
class DailyQuota:
    path: Path
    limit: int | None
    zone: tzinfo  # at whose midnight the count starts again

    @classmethod
    def of(cls, settings: ModelSettings, account: str = "") -> Self:
        """Labels of one model share its count. `account` tells apart servers and keys."""
        name = digest(settings.model, account or (settings.base_url, settings.api_key_env))
        path = cache_dir() / "requests" / f"{name}.json"
        return cls(path, settings.requests_per_day, quota_zone(settings.provider))

    def take(self, now: datetime) -> None:
        """Count a request before it is sent, or raise `QuotaExhausted`."""
        if self.limit is None:
            return
        today = now.astimezone(self.zone).date().isoformat()
        with writing(self.path), FileLock(self.path.with_suffix(".lock")):
            day = read_json(self.path, _Day, "delete it, and today's count starts at zero")
            used = day.requests if day and day.date == today else 0
            if used >= self.limit:
                raise QuotaExhausted(
                    f"today's {self.limit} requests (requests_per_day) are used up.",
                    next_midnight(now, self.zone),
                )
            write_whole(self.path, as_json(_Day(today, used + 1)))
