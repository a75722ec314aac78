"""Sends a chat completion request that an agent wrote to the provider's server, with the key."""

import os
from collections.abc import Callable, Mapping
from typing import Any

from providers.azure import AzureProvider
from providers.faults import Misconfigured
from providers.http_provider import with_extra
from providers.keys import read_key
from providers.openai import OpenAIProtocol, OpenAIProvider
from providers.protocol import ModelSettings, Reply
from providers.refusals import Advice

_NATIVE: dict[str, Callable[[ModelSettings], OpenAIProtocol]] = {
    "openai": OpenAIProvider,
    "azure": AzureProvider,
}
# For each other provider: the variable with its address, the default, the path of its
# OpenAI-compatible API below that, and the variables with its key.
_COMPATIBLE = {
    "ollama": ("OLLAMA_HOST", "http://127.0.0.1:11434", "/v1", ("OLLAMA_API_KEY",)),
    "anthropic": ("ANTHROPIC_BASE_URL", "https://api.anthropic.com", "/v1", ("ANTHROPIC_API_KEY",)),
    "gemini": (
        "GOOGLE_GEMINI_BASE_URL",
        "https://generativelanguage.googleapis.com",
        "/v1beta/openai",
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
    ),
}
_SAMPLING = {"temperature", "top_p", "reasoning_effort"}
_OUTPUT_LIMITS = ("max_tokens", "max_completion_tokens")


def overrides(settings: ModelSettings) -> dict[str, Any]:
    """What replaces the agent's own choices: only what the user set. None removes a field."""
    given = settings.model_dump(include=settings.model_fields_set)
    fields = {name: value for name, value in given.items() if name in _SAMPLING}
    if not settings.send_seed:
        fields["seed"] = None
    return fields


class _Compatible(OpenAIProtocol):
    def __init__(self, settings: ModelSettings) -> None:
        variable, default, path, keys = _COMPATIBLE[settings.provider]
        url = (settings.base_url or os.environ.get(variable) or default).strip()
        if settings.provider == "ollama" and "://" not in url:
            url = f"http://{url}" if ":" in url else f"http://{url}:11434"
        key = read_key(settings, *keys)
        advice = Advice(
            key=f"Check {settings.api_key_env or keys[0]}.",
            model="Check the model's name, and that the server has chat completions.",
            server=f"Check that it runs, and base_url or {variable}.",
        )
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        super().__init__(settings, url.rstrip("/") + path, key, advice, headers, "max_tokens")


class Forwarder:
    def __init__(self, settings: ModelSettings) -> None:
        known = sorted([*_NATIVE, *_COMPATIBLE])
        if settings.provider not in known or settings.api == "responses":
            raise Misconfigured(
                f"{settings.title}: an agent's model needs OpenAI's chat completions; use one of "
                f"the providers {', '.join(known)}, without `api`."
            )
        for name in ("context_size", "thinking_budget"):
            if getattr(settings, name) is not None:
                raise Misconfigured(
                    f"{settings.title}: an agent's requests cannot carry {name}; remove it, and "
                    "set it on the server."
                )
        self._server: OpenAIProtocol = _NATIVE.get(settings.provider, _Compatible)(settings)
        self._extra = settings.extra
        # Only a whole answer can be counted, saved and retried, so none is streamed.
        self._fields: dict[str, Any] = {
            "model": settings.name,
            "stream": None,
            "stream_options": None,
        }
        self._fields |= overrides(settings)
        if limit := settings.output_limit:
            self._fields |= dict.fromkeys(_OUTPUT_LIMITS) | {self._server.limit_field: limit}

    def forward(self, request: Mapping[str, Any]) -> Reply:
        """One call. The reply's text is the server's whole JSON answer, less any key."""
        removed = {name for name, value in self._fields.items() if value is None}
        fields = {name: v for name, v in {**request, **self._fields}.items() if name not in removed}
        return self._server.forward(with_extra(fields, self._extra))
