"""What the built-in providers share."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from providers.connection import Connection
from providers.faults import Misconfigured
from providers.protocol import ModelInfo, ModelSettings, Prompt, Reply
from providers.refusals import Advice

# Some providers only, so the rest refuse them: a setting that did nothing would still be recorded.
_PARTICULAR = ("thinking_budget", "api", "api_version")


class HttpProvider(ABC):
    takes: tuple[str, ...] = ("thinking_budget",)  # of the particular settings

    def __init__(self, settings: ModelSettings, url: str, key: str, advice: Advice) -> None:
        self._settings = settings
        for name in _PARTICULAR:
            if name not in self.takes and getattr(settings, name) is not None:
                instead = ", and set reasoning_effort" if name == "thinking_budget" else ""
                raise Misconfigured(
                    f"{settings.title}: {settings.provider} has no {name}; remove it{instead}."
                )
        self._connection = Connection(settings, url, key, advice)
        self.account = hashlib.sha256(f"{url} {key}".encode()).hexdigest()

    def check(self) -> ModelInfo:
        return self._connection.check(self._look_up)

    def complete(self, prompt: Prompt) -> Reply:
        return self._connection.complete(self._generate, prompt)

    @abstractmethod
    def _look_up(self) -> ModelInfo: ...

    @abstractmethod
    def _generate(self, prompt: Prompt) -> Reply: ...

    def _context(self, *reported: object) -> int | None:
        sizes = (self._settings.context_size, *reported)
        return min((size for size in sizes if isinstance(size, int) and size > 0), default=None)

    def _refuse_budget_with_effort(self) -> None:
        if self._settings.thinking_budget is not None and self._settings.reasoning_effort:
            raise Misconfigured(
                f"{self._settings.title}: set thinking_budget or reasoning_effort, not both."
            )


def present(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def with_extra(request: Mapping[str, Any], extra: Mapping[str, Any] | None) -> dict[str, Any]:
    """Mappings are merged at every depth; any other value in `extra` wins."""
    merged = dict(request)
    for name, value in (extra or {}).items():
        both = isinstance(value, dict) and isinstance(merged.get(name), dict)
        merged[name] = with_extra(merged[name], value) if both else value
    return merged


def token_count(value: object) -> int | None:
    return value if isinstance(value, int) else None
