"""How fast one model is called, and how much all of them may spend."""

import threading
import time
from dataclasses import dataclass, field

_FIRST_PENALTY = 0.1
_LONGEST_PENALTY = 30.0


class Halted(Exception):
    """This run cannot go on now. Nothing is recorded, and the next `run` continues it."""


class RateLimiter:
    """Spaces out calls: by the configured rate, and more widely after each rate limit."""

    def __init__(self, requests_per_minute: float | None, stop: threading.Event) -> None:
        self._interval = 60 / requests_per_minute if requests_per_minute else 0.0
        self._penalty = 0.0
        self._next = 0.0
        self._lock = threading.Lock()
        self._stop = stop

    def wait(self) -> None:
        while not self._stop.is_set():
            with self._lock:
                now = time.monotonic()
                if now >= self._next:
                    self._next = now + self._interval + self._penalty
                    return
                delay = self._next - now
            self._stop.wait(delay)
        raise Halted

    def slow_down(self, pause: float) -> None:
        with self._lock:
            self._penalty = min(max(self._penalty * 2, _FIRST_PENALTY), _LONGEST_PENALTY)
            self._next = max(self._next, time.monotonic() + pause)

    def speed_up(self) -> None:
        with self._lock:
            self._penalty *= 0.7


@dataclass
class Budget:
    """Caps on one command's answered calls and their tokens, over all models."""

    max_calls: int | None = None
    max_tokens: int | None = None
    _calls: int = 0
    _tokens: int = 0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def take_call(self) -> str | None:
        """Count one call, or say which cap forbids it."""
        with self._lock:
            if self.max_calls is not None and self._calls >= self.max_calls:
                return f"the cap of {self.max_calls} calls was reached"
            if self.max_tokens is not None and self._tokens >= self.max_tokens:
                return f"the cap of {self.max_tokens} tokens was reached"
            self._calls += 1
            return None

    def return_call(self) -> None:
        with self._lock:
            self._calls -= 1

    def spend(self, tokens: int) -> None:
        with self._lock:
            self._tokens += tokens
